// The function of predict.cpp: a model of what a program of MPI_Reduce calls does.
#pragma once

#include <cstddef>
#include <vector>

enum class Operator { sum, min, max };

// MPI_Reduce(&variable[send], &variable[receive], 1, MPI_INT, op, root, comm). Variables are
// numbered, and feedback calls them a, b, c and d. `send` and `receive` always differ.
struct ReduceCall {
  int send;
  int receive;
  Operator op;
  int root;
};

// calls[rank] is that rank's calls, in the order in which it makes them. The program is a legal
// one: all ranks make equally many calls, and the calls that meet agree on op and root.
using CallTable = std::vector<std::vector<ReduceCall>>;

// memory[rank][variable]. There is at least one rank.
using Memory = std::vector<std::vector<int>>;

// Returns every rank's variables after all the calls, given their values before.
Memory predict(const CallTable& calls, Memory memory);
