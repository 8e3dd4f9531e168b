// The function of hello.cpp, which is built both with OpenMP and without it.
#pragma once

// Starts a team of `threads` threads. Each prints one line, with its number and the team's size:
//   Hello from thread 2 of 4
// The order does not matter. Without OpenMP the team is one thread, whatever `threads` says.
void say_hello(int threads);
