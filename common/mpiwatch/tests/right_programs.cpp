#include "mpiwatch/tests/right_programs.hpp"

namespace parlabs::testing {
namespace {

// Runs of ranks join only if they are neighbours, so any other order of operands shows.
constexpr const char* prelude = R"(
const int SEED = 1;  // SimGrid's own <mpi.h> takes this name
struct Run { int first, last; };
static void join(void* in, void* in_out, int* count, MPI_Datatype*) {
  Run *left = (Run*)in, *right = (Run*)in_out;
  for (int i = 0; i < *count; ++i)
    right[i].first = left[i].last + 1 == right[i].first ? left[i].first : -99;
}
static void add(void* in, void* in_out, int* count, MPI_Datatype*) {
  for (int i = 0; i < *count; ++i) ((int*)in_out)[i] += ((int*)in)[i];
}
static Ints global_table(1);
inline int& local_static() { static int value; return value; }
)";

}  // namespace

const MpiPrograms& right_programs() {
  static const MpiPrograms table(prelude, {{"world_means_the_call", R"(
          int world_size, sum, result;
          MPI_Comm_size(MPI_COMM_WORLD, &world_size);
          MPI_Allreduce(&SEED, &sum, 1, MPI_INT, MPI_SUM, rank % 2 ? comm : MPI_COMM_WORLD);
          MPI_Comm_compare(comm, MPI_COMM_WORLD, &result);
          REQUIRE(world_size == size && sum == size && result == MPI_IDENT);
          MPI_Allreduce(&rank, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_SELF);
          REQUIRE(sum == rank);)"},
                                           {"globals_are_private", R"(
          global_table[0] = local_static() = rank;
          MPI_Barrier(comm);
          REQUIRE(global_table[0] == rank && local_static() == rank);)"},
                                           {"send_modes", R"(
          int got[4];
          MPI_Request requests[4];
          for (int i = 0; i < 4; ++i) MPI_Irecv(&got[i], 1, MPI_INT, PREVIOUS, i, comm, &requests[i]);
          char room[sizeof(int) + MPI_BSEND_OVERHEAD];
          MPI_Buffer_attach(room, sizeof room);
          MPI_Barrier(comm);
          MPI_Rsend(&rank, 1, MPI_INT, NEXT, 3, comm);
          MPI_Ssend(&rank, 1, MPI_INT, NEXT, 2, comm);
          MPI_Bsend(&rank, 1, MPI_INT, NEXT, 1, comm);
          MPI_Send(&rank, 1, MPI_INT, NEXT, 0, comm);
          MPI_Status statuses[4];
          MPI_Waitall(4, requests, statuses);
          for (int i = 0; i < 4; ++i) {
            REQUIRE(got[i] == PREVIOUS && statuses[i].MPI_TAG == i && requests[i] == MPI_REQUEST_NULL);
          }
          MPI_Bsend(&rank, 1, MPI_INT, NEXT, 1, comm);
          MPI_Recv(got, 1, MPI_INT, PREVIOUS, 1, comm, IGNORE);
          void* detached;
          MPI_Buffer_detach(&detached, got);)"},
                                           {"long_messages", R"(
          Ints sent(300000 / size, rank), got(sent.size() + 5);
          MPI_Status status;
          MPI_Sendrecv(sent.data(), sent.size(), MPI_INT, NEXT, 7, got.data(), got.size(), MPI_INT,
                       MPI_ANY_SOURCE, MPI_ANY_TAG, comm, &status);
          int count;
          MPI_Get_count(&status, MPI_INT, &count);
          REQUIRE(count == sent.size() && status.MPI_SOURCE == PREVIOUS && status.MPI_TAG == 7);
          REQUIRE(got[count - 1] == PREVIOUS && got[count] == 0);
          MPI_Sendrecv_replace(sent.data(), sent.size(), MPI_INT, PREVIOUS, 0, NEXT, 0, comm, IGNORE);
          REQUIRE(sent.back() == NEXT);)"},
                                           {"null_ranks", R"(
          int got = -1, count;
          MPI_Status status;
          MPI_Sendrecv(&rank, 1, MPI_INT, rank + 1 < size ? rank + 1 : MPI_PROC_NULL, 0, &got, 1,
                       MPI_INT, rank > 0 ? rank - 1 : MPI_PROC_NULL, 0, comm, &status);
          MPI_Get_count(&status, MPI_INT, &count);
          REQUIRE(got == rank - 1 && count == (rank > 0));
          REQUIRE(status.MPI_SOURCE == (rank > 0 ? rank - 1 : MPI_PROC_NULL));)"},
                                           {"messages_do_not_overtake", R"(
          int sent[3] = {0, 1, 2}, got[3];
          MPI_Request requests[6];
          MPI_Irecv(&got[0], 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, comm, &requests[0]);
          for (int i = 1; i < 3; ++i) MPI_Irecv(&got[i], 1, MPI_INT, PREVIOUS, 0, comm, &requests[i]);
          for (int i = 0; i < 3; ++i) MPI_Isend(&sent[i], 1, MPI_INT, NEXT, 0, comm, &requests[3 + i]);
          for (int i = 5; i >= 0; --i) MPI_Wait(&requests[i], IGNORE);
          REQUIRE(got[0] == 0 && got[1] == 1 && got[2] == 2);)"},
                                           {"probes", R"(
          for (int way = 0; way < 4; ++way) {
            Ints sent(rank, way);
            MPI_Request request;
            MPI_Isend(sent.data(), rank, MPI_INT, NEXT, way, comm, &request);
            MPI_Status status;
            MPI_Message message;
            int found = 0, count;
            if (way == 0) MPI_Probe(MPI_ANY_SOURCE, MPI_ANY_TAG, comm, &status);
            while (way == 1 && !found) MPI_Iprobe(MPI_ANY_SOURCE, way, comm, &found, &status);
            if (way == 2) MPI_Mprobe(PREVIOUS, way, comm, &message, &status);
            while (way == 3 && !found) MPI_Improbe(PREVIOUS, way, comm, &found, &message, &status);
            MPI_Get_count(&status, MPI_INT, &count);
            Ints got(count);
            if (way < 2) MPI_Recv(got.data(), count, MPI_INT, status.MPI_SOURCE, way, comm, IGNORE);
            else MPI_Mrecv(got.data(), count, MPI_INT, &message, IGNORE);
            MPI_Wait(&request, IGNORE);
            REQUIRE(got == Ints(PREVIOUS, way));
          })"},
                                           {"waits_and_tests", R"(
          for (int way = 0; way < 6; ++way) {
            int got = -1, flag = 0, count = 0, indices[3], completed = 0;
            MPI_Request requests[3] = {MPI_REQUEST_NULL};
            MPI_Irecv(&got, 1, MPI_INT, PREVIOUS, 0, comm, &requests[1]);
            MPI_Issend(&rank, 1, MPI_INT, NEXT, 0, comm, &requests[2]);
            while (way == 5 && !flag) MPI_Request_get_status(requests[1], &flag, IGNORE);
            REQUIRE(way != 5 || got == PREVIOUS);
            while (count != MPI_UNDEFINED) {
              if (way == 0) MPI_Waitsome(3, requests, &count, indices, MPI_STATUSES_IGNORE);
              if (way == 1) MPI_Testsome(3, requests, &count, indices, MPI_STATUSES_IGNORE);
              if (way == 2) MPI_Waitany(3, requests, indices, IGNORE), flag = 1;
              if (way == 3) MPI_Testany(3, requests, indices, &flag, IGNORE);
              if (way == 2 || way == 3) count = flag && indices[0] == MPI_UNDEFINED ? MPI_UNDEFINED : flag;
              if (way >= 4) MPI_Testall(3, requests, &flag, MPI_STATUSES_IGNORE);
              if (way >= 4) count = completed ? MPI_UNDEFINED : 2 * flag;
              if (count != MPI_UNDEFINED) completed += count;
            }
            REQUIRE(got == PREVIOUS && completed == 2);
          })"},
                                           {"persistent_freed_and_cancelled", R"(
          int sent = 0, got, cancelled;
          MPI_Request requests[2];
          MPI_Send_init(&sent, 1, MPI_INT, NEXT, 0, comm, &requests[0]);
          MPI_Recv_init(&got, 1, MPI_INT, PREVIOUS, 0, comm, &requests[1]);
          for (sent = 0; sent < 3; ++sent) {
            MPI_Startall(2, requests);
            MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
            REQUIRE(got == sent);
          }
          for (MPI_Request& request : requests) MPI_Request_free(&request);
          MPI_Isend(&SEED, 1, MPI_INT, NEXT, 1, comm, requests);
          MPI_Request_free(requests);
          MPI_Recv(&got, 1, MPI_INT, PREVIOUS, 1, comm, IGNORE);
          MPI_Irecv(&got, 1, MPI_INT, MPI_ANY_SOURCE, 2, comm, requests);
          MPI_Cancel(requests);
          MPI_Status status;
          MPI_Wait(requests, &status);
          MPI_Test_cancelled(&status, &cancelled);
          REQUIRE(got == SEED && cancelled);)"},
                                           {"datatypes", R"(
          struct Padded { double x; int i; } sent[3] = {{1, rank}, {2, rank}, {3, rank}}, got[3] = {};
          const int lengths[] = {1, 1};
          const MPI_Aint offsets[] = {offsetof(Padded, x), offsetof(Padded, i)};
          const MPI_Datatype parts[] = {MPI_DOUBLE, MPI_INT};
          MPI_Datatype padded, strided, column;
          MPI_Type_create_struct(2, lengths, offsets, parts, &padded);
          MPI_Type_commit(&padded);
          MPI_Request request;
          MPI_Irecv(got, 3, padded, PREVIOUS, 0, comm, &request);
          MPI_Send(sent, 3, padded, NEXT, 0, comm);
          MPI_Type_free(&padded);
          MPI_Wait(&request, IGNORE);
          REQUIRE(got[2].x == 3 && got[2].i == PREVIOUS);
          MPI_Allreduce(sent, got, 3, MPI_DOUBLE_INT, MPI_MAXLOC, comm);
          REQUIRE(got[2].x == 3 && got[2].i == 0);

          MPI_Type_vector(3, 1, size, MPI_INT, &strided);
          MPI_Type_create_resized(strided, 0, sizeof(int), &column);
          MPI_Type_free(&strided);
          MPI_Type_commit(&column);
          Ints matrix(3 * size), mine = {rank, rank + size, rank + 2 * size};
          MPI_Allgather(mine.data(), 3, MPI_INT, matrix.data(), 1, column, comm);
          for (int i = 0; i < 3 * size; ++i) REQUIRE(matrix[i] == i);
          const int two[] = {-1, -2};
          MPI_Sendrecv(two, 2, MPI_INT, NEXT, 0, matrix.data(), 1, column, PREVIOUS, 0, comm, IGNORE);
          REQUIRE(matrix[size] == -2 && matrix[2 * size] == 2 * size);
          MPI_Type_free(&column);)"},
                                           {"rooted_collectives", R"(
          Ints counts(size), starts(size);
          int total = 0;
          for (int i = size - 1; i >= 0; total += counts[i--]) counts[i] = i % 3, starts[i] = total;
          for (const int root : {0, size / 2, size - 1}) {
            const bool is_root = rank == root;
            int value = is_root ? 42 : 0;
            MPI_Bcast(&value, 1, MPI_INT, root, comm);
            REQUIRE(value == 42);
            Ints all(is_root ? size : 0);
            MPI_Gather(&rank, 1, MPI_INT, all.data(), 1, MPI_INT, root, comm);
            MPI_Scatter(all.data(), 1, MPI_INT, &value, 1, MPI_INT, root, comm);
            REQUIRE(value == rank && (!is_root || all.back() == size - 1));
            Ints mine(counts[rank], rank), whole(is_root ? total : 0), back(mine.size());
            const int *root_counts = is_root ? counts.data() : nullptr, *root_starts = is_root ? starts.data() : nullptr;
            MPI_Gatherv(mine.data(), mine.size(), MPI_INT, whole.data(), root_counts, root_starts, MPI_INT, root, comm);
            MPI_Scatterv(whole.data(), root_counts, root_starts, MPI_INT, back.data(), back.size(), MPI_INT, root, comm);
            REQUIRE(back == mine && (!is_root || size == 1 || whole.back() == 1));
            if (is_root) {
              MPI_Scatter(all.data(), 1, MPI_INT, MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, root, comm);
              MPI_Gather(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, all.data(), 1, MPI_INT, root, comm);
              for (int i = 0; i < size; ++i) REQUIRE(all[i] == (i == root ? i : -i));
            } else {
              MPI_Scatter(nullptr, 0, MPI_DATATYPE_NULL, &value, 1, MPI_INT, root, comm);
              value = -value;
              MPI_Gather(&value, 1, MPI_INT, nullptr, 0, MPI_DATATYPE_NULL, root, comm);
            }
          })"},
                                           {"collectives_to_all", R"(
          Ints counts(size), starts(size), expected;
          for (int i = 0; i < size; ++i) {
            counts[i] = i % 3, starts[i] = expected.size();
            expected.insert(expected.end(), counts[i], i);
          }
          Ints whole(expected.size()), mine(counts[rank], rank);
          MPI_Allgatherv(mine.data(), mine.size(), MPI_INT, whole.data(), counts.data(), starts.data(), MPI_INT, comm);
          REQUIRE(whole == expected);
          for (int& value : whole) value = value == rank ? rank : -1;
          MPI_Allgatherv(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, whole.data(), counts.data(), starts.data(), MPI_INT, comm);
          REQUIRE(whole == expected);
          Ints sent(size), got(size), each(size, counts[rank]), zeros(size);
          for (int i = 0; i < size; ++i) sent[i] = 1000 * rank + i;
          MPI_Alltoall(sent.data(), 1, MPI_INT, got.data(), 1, MPI_INT, comm);
          for (int i = 0; i < size; ++i) REQUIRE(got[i] == 1000 * i + rank);
          MPI_Alltoall(MPI_IN_PLACE, 0, MPI_INT, got.data(), 1, MPI_INT, comm);
          REQUIRE(got == sent);
          whole.assign(whole.size(), -1);
          MPI_Alltoallv(mine.data(), each.data(), zeros.data(), MPI_INT, whole.data(), counts.data(), starts.data(), MPI_INT, comm);
          REQUIRE(whole == expected);)"},
                                           {"nothing_to_move", R"(
          Ints zeros(size);
          MPI_Bcast(nullptr, 0, MPI_INT, 0, comm);
          MPI_Reduce(nullptr, nullptr, 0, MPI_INT, MPI_SUM, 0, comm);
          MPI_Allreduce(nullptr, nullptr, 0, MPI_INT, MPI_SUM, comm);
          MPI_Allgather(nullptr, 0, MPI_INT, nullptr, 0, MPI_INT, comm);
          MPI_Scatterv(nullptr, zeros.data(), zeros.data(), MPI_INT, nullptr, 0, MPI_INT, 0, comm);
          MPI_Reduce_scatter(nullptr, nullptr, zeros.data(), MPI_INT, MPI_SUM, comm);
          MPI_Status status;
          MPI_Sendrecv(nullptr, 0, MPI_INT, NEXT, 5, nullptr, 0, MPI_CHAR, PREVIOUS, MPI_ANY_TAG, comm, &status);
          REQUIRE(status.MPI_TAG == 5);)"},
                                           {"reductions_keep_rank_order", R"(
          MPI_Op op;
          MPI_Op_create(join, 0, &op);
          const Run mine = {rank, rank};
          Run got;
          for (const int root : {0, size / 3, size - 1}) {
            got = mine;
            MPI_Reduce(rank == root ? MPI_IN_PLACE : &mine, rank == root ? &got : nullptr, 1, MPI_2INT, op, root, comm);
            REQUIRE(rank != root || (got.first == 0 && got.last == size - 1));
          }
          MPI_Allreduce(&mine, &got, 1, MPI_2INT, op, comm);
          REQUIRE(got.first == 0 && got.last == size - 1);
          MPI_Scan(&mine, &got, 1, MPI_2INT, op, comm);
          REQUIRE(got.first == 0 && got.last == rank);
          MPI_Exscan(&mine, &got, 1, MPI_2INT, op, comm);
          REQUIRE(rank == 0 || (got.first == 0 && got.last == rank - 1));
          std::vector<Run> all(size, mine);
          MPI_Reduce_scatter_block(all.data(), &got, 1, MPI_2INT, op, comm);
          REQUIRE(got.first == 0 && got.last == size - 1);
          MPI_Op_free(&op);
          MPI_Op_create(add, 1, &op);
          int sum = rank;
          MPI_Allreduce(MPI_IN_PLACE, &sum, 1, MPI_INT, op, comm);
          REQUIRE(sum == size * (size - 1) / 2);
          MPI_Op_free(&op);)"},
                                           {"collectives_in_the_background", R"(
          int sum, value = rank, token = 0;
          MPI_Request requests[3];
          MPI_Iallreduce(&rank, &sum, 1, MPI_INT, MPI_SUM, comm, &requests[0]);
          MPI_Ibcast(&value, 1, MPI_INT, size - 1, comm, &requests[1]);
          MPI_Ibarrier(comm, &requests[2]);
          if (rank > 0) MPI_Recv(&token, 1, MPI_INT, rank - 1, 0, comm, IGNORE);
          for (int i = 0; i < 3; ++i) MPI_Wait(&requests[(i + rank) % 3], IGNORE);
          if (rank + 1 < size) MPI_Send(&token, 1, MPI_INT, rank + 1, 0, comm);
          REQUIRE(sum == size * (size - 1) / 2 && value == size - 1);)"},
                                           {"communicators", R"(
          MPI_Comm half, copy, ring;
          MPI_Comm_split(MPI_COMM_WORLD, rank % 2, -rank, &half);
          MPI_Comm_dup(half, &copy);
          int half_rank, half_size, first = rank, got[2], source, destination;
          MPI_Comm_rank(half, &half_rank);
          MPI_Comm_size(half, &half_size);
          if (rank % 2 == 1) MPI_Barrier(half);
          MPI_Bcast(&first, 1, MPI_INT, half_size - 1, copy);
          REQUIRE(first == rank % 2);
          MPI_Request requests[2];
          MPI_Isend(&rank, 1, MPI_INT, half_rank, 0, copy, &requests[0]);
          MPI_Isend(&size, 1, MPI_INT, half_rank, 0, half, &requests[1]);
          MPI_Status status;
          MPI_Recv(&got[0], 1, MPI_INT, MPI_ANY_SOURCE, 0, half, &status);
          MPI_Recv(&got[1], 1, MPI_INT, MPI_ANY_SOURCE, 0, copy, IGNORE);
          MPI_Comm_free(&copy);
          MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
          MPI_Comm_free(&half);
          REQUIRE(got[0] == size && got[1] == rank && status.MPI_SOURCE == half_rank);
          const int periodic = 1;
          MPI_Cart_create(comm, 1, &size, &periodic, 0, &ring);
          MPI_Cart_shift(ring, 0, 1, &source, &destination);
          MPI_Sendrecv(&rank, 1, MPI_INT, destination, 0, got, 1, MPI_INT, source, 0, ring, IGNORE);
          MPI_Comm_free(&ring);
          REQUIRE(got[0] == PREVIOUS);)"},
                                           {"pending_buffers_side_by_side", R"(
          int grid[3][4] = {}, shared = 7, same[2];
          MPI_Datatype column;
          MPI_Type_vector(3, 1, 4, MPI_INT, &column);
          MPI_Type_commit(&column);
          MPI_Request requests[8];
          grid[2][1] = rank;
          MPI_Irecv(&grid[0][0], 1, column, PREVIOUS, 0, comm, &requests[0]);
          MPI_Isend(&grid[0][1], 1, column, NEXT, 0, comm, &requests[1]);
          MPI_Irecv(&grid[1][3], 1, MPI_INT, PREVIOUS, 1, comm, &requests[2]);
          MPI_Isend(&shared, 1, MPI_INT, NEXT, 1, comm, &requests[3]);
          MPI_Ibcast(rank == 0 ? &shared : &same[0], 1, MPI_INT, 0, comm, &requests[4]);
          MPI_Ibcast(rank == 0 ? &shared : &same[1], 1, MPI_INT, 0, comm, &requests[5]);
          grid[1][2] = shared;
          MPI_Waitall(6, requests, MPI_STATUSES_IGNORE);
          REQUIRE(grid[2][0] == PREVIOUS && grid[1][3] == 7 && (rank == 0 || same[1] == 7));
          MPI_Type_free(&column);)"},
                                           {"pointers_of_other_types", R"(
          double number = rank;
          unsigned natural = rank;
          alignas(int) char bytes[sizeof(int)] = {};
          MPI_Bcast(&number, sizeof number, MPI_CHAR, 0, comm);
          MPI_Bcast(&natural, 1, MPI_INT, 0, comm);
          MPI_Bcast(bytes, 1, MPI_INT, 0, comm);
          MPI_Bcast(Ints{1, 2}.data(), 2, MPI_INT, 0, comm);
          REQUIRE(number == 0 && natural == 0);)"},
                                           {"buffer_is_used_again", R"(
          char room[sizeof(int) + MPI_BSEND_OVERHEAD], *back;
          int got = -1;
          MPI_Buffer_attach(room, sizeof room);
          for (int i = 0; i < 5 && size > 1; ++i) {
            if (rank == 0) MPI_Bsend(&i, 1, MPI_INT, 1, 0, comm);
            if (rank == 1) MPI_Recv(&got, 1, MPI_INT, 0, 0, comm, IGNORE), REQUIRE(got == i);
          }
          MPI_Buffer_detach(&back, &got);
          REQUIRE(back == room && got == sizeof room);
          MPI_Request request;
          MPI_Status status;
          MPI_Issend(&got, 1, MPI_INT, NEXT, 9, comm, &request);
          MPI_Cancel(&request);
          MPI_Wait(&request, &status);
          MPI_Test_cancelled(&status, &got);
          REQUIRE(got);)"},
                                           {"blocks_of_their_own_types", R"(
          std::vector<double> sent(size), got(size);
          Ints ones(size, 1), starts(size);
          std::vector<MPI_Datatype> types(size);
          for (int i = 0; i < size; ++i) {
            starts[i] = i * sizeof(double), types[i] = (rank + i) % 2 ? MPI_DOUBLE : MPI_INT64_T;
            sent[i] = 100 * rank + i;
          }
          MPI_Alltoallw(sent.data(), ones.data(), starts.data(), types.data(), got.data(),
                        ones.data(), starts.data(), types.data(), comm);
          for (int i = 0; i < size; ++i) REQUIRE(got[i] == 100 * i + rank);)"},
                                           {"windows_pass_through", R"(
          int got = -1;
          MPI_Win window;
          if (size == 1) return;  // Open MPI has no window for one rank without a network
          MPI_Win_create(&got, sizeof got, sizeof got, MPI_INFO_NULL, MPI_COMM_WORLD, &window);
          MPI_Win_fence(0, window);
          MPI_Put(&rank, 1, MPI_INT, NEXT, 0, 1, MPI_INT, window);
          MPI_Win_fence(0, window);
          MPI_Win_free(&window);
          REQUIRE(got == PREVIOUS);)"}});
  return table;
}

}  // namespace parlabs::testing
