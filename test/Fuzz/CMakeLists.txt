# Each fuzzer has its own sanitized copy of the few sources that it needs.
set(lib ${PROJECT_SOURCE_DIR}/lib)
function(add_fuzzer name)
  add_executable(${name} EXCLUDE_FROM_ALL ${ARGN}
    ${lib}/Support/Diagnostic.cpp ${lib}/Support/Files.cpp)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/include)
  target_include_directories(${name} SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
  set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
  target_compile_options(${name} PRIVATE -O1 -D_GLIBCXX_ASSERTIONS ${sanitizers})
  target_link_libraries(${name} PRIVATE ${CLANG_CPP_LIBRARY} LLVM ${sanitizers})
endfunction()

add_fuzzer(flags-fuzzer FlagsFuzzer.cpp ${lib}/Command/Architectures.cpp
  ${lib}/Command/Arguments.cpp ${lib}/Command/BuildCommand.cpp ${lib}/Command/CompileOptions.cpp)
add_fuzzer(pattern-fuzzer PatternFuzzer.cpp ${lib}/Frontend/RawTokens.cpp ${lib}/Rules/Pattern.cpp)
