cmake_minimum_required(VERSION 3.24)
project(own-rewriter LANGUAGES C CXX)

find_package(CuRewrite REQUIRED)
add_executable(prefix-kernels PrefixKernels.cpp)
target_link_libraries(prefix-kernels PRIVATE CuRewrite::CuRewrite)
