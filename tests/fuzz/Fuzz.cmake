target_link_libraries(bezzel_test_fuzz PRIVATE bezzel::runner bezzel::libzip)

# The fuzzer needs clang, and -fsanitize=fuzzer-no-link in CMAKE_CXX_FLAGS: see docs/limits.md.
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  bezzel_add_program(fuzz_readers fuzz/readers.cpp)
  target_include_directories(fuzz_readers PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(fuzz_readers PRIVATE bezzel::runner bezzel::minizinc bezzel::libzip)
  target_link_options(fuzz_readers PRIVATE -fsanitize=fuzzer)
endif()
