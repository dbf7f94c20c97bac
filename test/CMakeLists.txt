find_package(GTest REQUIRED)
find_program(LIT lit HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS Unit/*.cpp)
add_executable(unit-tests ${sources} ${PROJECT_SOURCE_DIR}/runtime/validate/outputs.cpp)
target_link_libraries(unit-tests PRIVATE CuRewrite GTest::gmock_main)
add_test(NAME unit COMMAND unit-tests --gtest_brief=1)

add_test(NAME end-to-end COMMAND ${LIT} -sv ${CMAKE_CURRENT_SOURCE_DIR}
  -Dbuild=${PROJECT_BINARY_DIR} -Dllvm=${LLVM_TOOLS_BINARY_DIR})

add_subdirectory(Fuzz)

# Users compile these with their own projects. They are built here for the
# warnings and the linter.
find_package(OpenCL REQUIRED)
file(GLOB support CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/runtime/opencl/src/*.cpp)
add_library(support-library OBJECT ${support} ${PROJECT_SOURCE_DIR}/bench/kernel_timer.cpp)
set_target_properties(support-library PROPERTIES CXX_STANDARD 17)
target_include_directories(support-library PRIVATE ${PROJECT_SOURCE_DIR}/runtime/opencl/include)
target_link_libraries(support-library PRIVATE OpenCL::OpenCL)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/runtime/opencl ${PROJECT_BINARY_DIR}/cucl SYMBOLIC)
target_compile_options(support-library PRIVATE -I${PROJECT_BINARY_DIR})

# So are the fuzzers' entry points and the example of a rewriter.
add_library(library-users OBJECT Fuzz/FlagsFuzzer.cpp Fuzz/PatternFuzzer.cpp
  ${PROJECT_SOURCE_DIR}/examples/own-rewriter/PrefixKernels.cpp)
target_link_libraries(library-users PRIVATE CuRewrite)
