# Installation, the CMake package and the Debian package. The layout is fixed,
# since the tool finds its data from where its own binary is.
include(CMakePackageConfigHelpers)
set(package_folder lib/cmake/CuRewrite)

set_target_properties(cu-rewrite PROPERTIES INSTALL_RPATH ${LLVM_LIBRARY_DIR})
install(TARGETS cu-rewrite DESTINATION bin)
install(TARGETS compare DESTINATION libexec/cu-rewrite)
install(DIRECTORY rules runtime docs/checks DESTINATION share/cu-rewrite)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/cu-rewrite)
install(DIRECTORY docs examples DESTINATION share/doc/cu-rewrite PATTERN *.py EXCLUDE)

find_package(Python3 REQUIRED)
set(help ${PROJECT_BINARY_DIR}/help)
add_custom_command(
  OUTPUT ${help}/cu-rewrite.1 ${help}/cu-rewrite ${help}/_cu-rewrite ${help}/cu-rewrite.fish
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_LIST_DIR}/describe_commands.py
    $<TARGET_FILE:cu-rewrite> ${help}
  DEPENDS cu-rewrite ${CMAKE_CURRENT_LIST_DIR}/describe_commands.py
  COMMENT "Writing the man page and shell completion")
add_custom_target(manual ALL DEPENDS ${help}/cu-rewrite.1)
install(FILES ${help}/cu-rewrite.1 DESTINATION share/man/man1)
install(FILES ${help}/cu-rewrite DESTINATION share/bash-completion/completions)
install(FILES ${help}/_cu-rewrite DESTINATION share/zsh/vendor-completions)
install(FILES ${help}/cu-rewrite.fish DESTINATION share/fish/vendor_completions.d)

install(TARGETS CuRewrite EXPORT CuRewriteTargets DESTINATION lib)
install(DIRECTORY include/cu-rewrite DESTINATION include)
install(EXPORT CuRewriteTargets NAMESPACE CuRewrite:: DESTINATION ${package_folder})
configure_package_config_file(cmake/CuRewriteConfig.cmake.in package/CuRewriteConfig.cmake
  INSTALL_DESTINATION ${package_folder})
write_basic_package_version_file(package/CuRewriteConfigVersion.cmake
  COMPATIBILITY SameMinorVersion)
install(FILES cmake/DataFolder.cpp ${PROJECT_BINARY_DIR}/package/CuRewriteConfig.cmake
  ${PROJECT_BINARY_DIR}/package/CuRewriteConfigVersion.cmake DESTINATION ${package_folder})

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The cu-rewrite project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY ${PROJECT_DESCRIPTION})
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-22, g++, libclc-22")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
  "cmake, make, libomp-22-dev, ocl-icd-opencl-dev, pocl-opencl-icd | opencl-icd")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
  clang-tidy-22 libamdhip64-dev libclang-22-dev libclang-cpp22-dev libclblast-dev
  libyaml-cpp-dev libzstd-dev llvm-22-dev zlib1g-dev)
list(JOIN CPACK_DEBIAN_PACKAGE_SUGGESTS ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)
include(CPack)
