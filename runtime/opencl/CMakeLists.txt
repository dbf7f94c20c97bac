# The library that carries out CUDA's runtime calls on OpenCL.
find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)

file(GLOB sources src/*.cpp)
# It may name an object of those sources, which is then taken in their place.
if(CUCL_OBJECT)
  set(sources ${CUCL_OBJECT})
endif()
add_library(cucl STATIC ${sources})
set_target_properties(cucl PROPERTIES
  LINKER_LANGUAGE CXX CXX_STANDARD 17 POSITION_INDEPENDENT_CODE ON
  UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(cucl SYSTEM PUBLIC include)
target_link_libraries(cucl PUBLIC OpenCL::OpenCL Threads::Threads)

# CUCL_EMBED names its files from the folder above this one.
get_filename_component(root ${CMAKE_CURRENT_SOURCE_DIR} DIRECTORY)
target_compile_options(cucl PRIVATE -O1 PUBLIC "SHELL:-Xassembler \"-I${root}\"")
file(GLOB embedded device.h device/*.h)
set_source_files_properties(src/build.cpp PROPERTIES OBJECT_DEPENDS "${embedded}")
# Only programs that call cuBLAS link with what blas.cpp needs.
set_source_files_properties(src/blas.cpp src/build.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
