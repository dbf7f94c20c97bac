cmake_minimum_required(VERSION 3.24)
project(cu-rewrite VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Checks, rewrites, migrates and instruments CUDA source")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)
find_package(yaml-cpp REQUIRED)
find_library(CLANG_CPP_LIBRARY clang-cpp HINTS ${LLVM_LIBRARY_DIR} REQUIRED)
find_file(LIBCLC_NVPTX nvptx64--nvidiacl.bc
  HINTS ${LLVM_INSTALL_PREFIX} PATH_SUFFIXES lib/clc share/clc REQUIRED)

find_program(CCACHE ccache)
if(CCACHE)
  # ccache takes a precompiled header only with these two settings.
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env
    CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
    ${CCACHE})
  add_compile_options("$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
endif()
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)

# The tool finds its data in ../share/cu-rewrite, beside its own binary.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/cu-rewrite)
foreach(folder rules runtime)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder}
    ${PROJECT_BINARY_DIR}/share/cu-rewrite/${folder} SYMBOLIC)
endforeach()
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/docs/checks
  ${PROJECT_BINARY_DIR}/share/cu-rewrite/checks SYMBOLIC)

add_subdirectory(lib)
add_subdirectory(tools)
add_subdirectory(examples)
include(cmake/Install.cmake)

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(test)
endif()

add_custom_target(lint USES_TERMINAL
  COMMAND ${PROJECT_SOURCE_DIR}/test/lint ${PROJECT_BINARY_DIR} ${LLVM_TOOLS_BINARY_DIR})
