cmake_minimum_required(VERSION 3.24)
project(solver CUDA)
add_executable(solver src/main.cu src/solver.cu)
