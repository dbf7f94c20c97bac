file(GLOB sources CONFIGURE_DEPENDS cu-rewrite/*.cpp)
add_executable(cu-rewrite ${sources})
target_link_libraries(cu-rewrite PRIVATE CuRewrite)
target_compile_definitions(cu-rewrite PRIVATE CU_REWRITE_VERSION="${PROJECT_VERSION}")
target_precompile_headers(cu-rewrite PRIVATE ../lib/Precompiled.h)

# clang-tidy has its own symbols, so the module links none of them.
add_library(cu-rewrite-tidy MODULE clang-tidy-module/Module.cpp)
target_link_libraries(cu-rewrite-tidy PRIVATE CuRewrite)
target_link_options(cu-rewrite-tidy PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(cu-rewrite-tidy PROPERTIES
  PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
install(TARGETS cu-rewrite-tidy DESTINATION lib)

# It goes into bundles, so it needs nothing but the C library.
add_executable(compare ../runtime/validate/compare.cpp ../runtime/validate/outputs.cpp)
target_link_libraries(compare PRIVATE ${CMAKE_DL_LIBS} -static-libstdc++ -static-libgcc)
set_target_properties(compare PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/cu-rewrite)
add_dependencies(cu-rewrite compare)
