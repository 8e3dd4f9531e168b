// Exposes lab 04's functions to the judge.
#include "driver/calls.hpp"
#include "hello.hpp"
#include "version.hpp"

void parlabs::expose_functions() {
#ifdef PART_VERSION
  expose("version_name", version_name);
  expose("print_version", print_version);
#endif
#ifdef PART_HELLO
  expose("say_hello", say_hello);
#endif
}
