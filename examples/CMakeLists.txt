# A pass plugin links to nothing: the program that loads it has LLVM.
add_library(CountStores MODULE device-pass/CountStores.cpp)
target_include_directories(CountStores SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
set_target_properties(CountStores PROPERTIES PREFIX "")
