file(GLOB sources CONFIGURE_DEPENDS cu-rewrite/*.cpp)
add_executable(cu-rewrite ${sources})
target_link_libraries(cu-rewrite PRIVATE CuRewrite)
target_compile_definitions(cu-rewrite PRIVATE CU_REWRITE_VERSION="${PROJECT_VERSION}")
