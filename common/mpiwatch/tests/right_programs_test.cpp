// Right programs give the standard's results and get no finding, on Open MPI and on the clock.
#include "mpiwatch/tests/right_programs.hpp"

namespace parlabs::testing {
namespace {

TEST(MpiRightPrograms, PassOnOpenMpi) {
  const PartReport report = right_programs().check(right_programs().names(), {1, 2, 3, 5, 8});
  EXPECT_TRUE(passes(report));
  const auto only_hint = [&](Check check) {
    const std::vector<Finding>& findings = report.items.at(check).findings;
    return findings.size() == 1 ? findings[0].message : feedback(report);
  };
  EXPECT_TRUE(only_hint(Check::output).starts_with("one-sided calls pass through unchecked"));
  EXPECT_TRUE(only_hint(Check::safety).starts_with("a request was freed before"));
}

TEST(MpiRightPrograms, PassOnTheClock) {
  EXPECT_TRUE(passes(right_programs().time(right_programs().names(), {1, 2, 3, 6, 8, 13})));
}

TEST(MpiRightPrograms, PassOn256Ranks) {
  EXPECT_TRUE(
      passes(right_programs().time({"globals_are_private", "long_messages", "datatypes"}, {256})));
}

// Rank 0 fills the library's buffers with messages to rank 1, which sleeps until rank 2 has its
// own.
TEST(MpiRightPrograms, MayHaveThousandsOfMessagesPending) {
  const MpiPrograms flood("", {{"flood", R"(
      for (const int length : {1, 2000}) {
        const int n = 2000;
        Ints data(n * length, rank);
        std::vector<MPI_Request> requests(n, MPI_REQUEST_NULL);
        for (int i = 0; rank == 0 && i < n; ++i)
          MPI_Isend(&data[i * length], length, MPI_INT, 1, 0, comm, &requests[i]);
        int token = length;
        if (rank > 0) MPI_Recv(&token, 1, MPI_INT, (rank + 1) % 3, 1, comm, IGNORE);
        if (rank != 1) MPI_Send(&token, 1, MPI_INT, (rank + 2) % 3, 1, comm);
        for (int i = 0; rank == 1 && i < n; ++i)
          MPI_Irecv(&data[i * length], length, MPI_INT, 0, 0, comm, &requests[i]);
        MPI_Waitall(n, requests.data(), MPI_STATUSES_IGNORE);
        REQUIRE(rank == 2 || data == Ints(n * length, 0));
      })"}});
  EXPECT_TRUE(passes(flood.check({"flood"}, {3})));
}

// Any search of the pending messages, requests or buffers would run into the limit on CPU time.
TEST(MpiRightPrograms, MayReceiveTensOfThousandsOfMessagesInAnyOrder) {
  const MpiPrograms backwards("", {{"backwards", R"(
      const int n = 30000;
      Ints data(n);
      std::vector<MPI_Request> requests(n);
      for (int i = 0; i < n && rank == 0; ++i) {
        data[i] = i;
        MPI_Isend(&data[i], 1, MPI_INT, 1, i, comm, &requests[i]);
      }
      MPI_Barrier(comm);
      for (int i = n - 1; i >= 0 && rank == 1; --i) {
        MPI_Irecv(&data[i], 1, MPI_INT, i % 2 ? 0 : MPI_ANY_SOURCE, i, comm, &requests[i]);
      }
      MPI_Waitall(n, requests.data(), MPI_STATUSES_IGNORE);
      for (int i = 0; i < n; ++i) REQUIRE(data[i] == i);)"}});
  EXPECT_TRUE(passes(backwards.check({"backwards"}, {2})));
}

// SimGrid has no files, graphs or neighbourhood collectives.
TEST(MpiRightPrograms, MayUseTheRestOfTheLibrary) {
  const MpiPrograms rest("", {{"target_asleep", R"(
      int count = 0, one = 1, token = 0;
      MPI_Win window;
      MPI_Win_create(&count, sizeof count, sizeof count, MPI_INFO_NULL, comm, &window);
      for (int i = 0; i < 20 && rank == 1; ++i) {
        MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 0, 0, window);
        MPI_Accumulate(&one, 1, MPI_INT, 0, 0, 1, MPI_INT, MPI_SUM, window);
        MPI_Win_unlock(0, window);
      }
      MPI_Bcast(&token, 1, MPI_INT, 1, comm);
      MPI_Win_free(&window);
      REQUIRE(rank != 0 || count == 20);)"},
                              {"file", R"(
      int got = -1;
      MPI_File file;
      MPI_Request request;
      MPI_File_open(comm, "ranks", MPI_MODE_CREATE | MPI_MODE_RDWR | MPI_MODE_DELETE_ON_CLOSE,
                    MPI_INFO_NULL, &file);
      MPI_File_write_at_all(file, rank * sizeof rank, &rank, 1, MPI_INT, IGNORE);
      MPI_File_sync(file), MPI_Barrier(comm), MPI_File_sync(file);
      MPI_File_iread_at(file, NEXT * sizeof rank, &got, 1, MPI_INT, &request);
      MPI_Wait(&request, IGNORE);
      MPI_File_close(&file);
      REQUIRE(got == NEXT);)"},
                              {"graph_of_a_group", R"(
      MPI_Comm copy, group_comm, graph;
      MPI_Group group;
      MPI_Request request;
      MPI_Comm_idup(comm, &copy, &request);
      MPI_Wait(&request, IGNORE);
      MPI_Comm_group(copy, &group);
      MPI_Comm_create_group(copy, group, 0, &group_comm);
      int from = PREVIOUS, to = NEXT, got = -1;
      MPI_Dist_graph_create_adjacent(group_comm, 1, &from, MPI_UNWEIGHTED, 1, &to, MPI_UNWEIGHTED,
                                     MPI_INFO_NULL, 0, &graph);
      MPI_Neighbor_allgather(&rank, 1, MPI_INT, &got, 1, MPI_INT, graph);
      REQUIRE(got == PREVIOUS);)"}});
  const PartReport report = rest.check(rest.names(), {3});
  EXPECT_TRUE(passes(report));
  EXPECT_NE(feedback(report).find("MPI-IO calls pass through unchecked"), std::string::npos);
}

TEST(MpiLaunch, ListensOnLoopbackAloneAndKeepsItsFilesInTheRunsFolder) {
  const MpiPrograms launch(R"(#include <filesystem>
      #include <fstream>
      #include <string>
      static std::string launcher(const char* file) { return "/proc/" + std::to_string(getppid()) + file; }
      static bool owns(const std::string& inode) {
        std::error_code gone;
        for (const auto& open : std::filesystem::directory_iterator(launcher("/fd")))
          if (std::filesystem::read_symlink(open, gone) == "socket:[" + inode + "]") return true;
        return false;
      })",
                           {{"inspect", R"(
      int sockets = 0;
      for (const char* table : {"/net/tcp", "/net/tcp6"}) {
        std::ifstream lines(launcher(table));
        for (std::string field[11]; lines >> field[0]; std::getline(lines, field[10])) {
          for (int i = 1; i < 10; ++i) lines >> field[i];
          if (owns(field[9])) ++sockets, REQUIRE(field[1].substr(0, 9) == "0100007F:");
        }
      }
      REQUIRE(sockets > 0);
      std::ifstream maps("/proc/self/maps");
      for (std::string line; std::getline(maps, line);) {
        if (line.find("_segment.") != line.npos) REQUIRE(line.find(getenv("TMPDIR")) != line.npos);
      })"}});
  EXPECT_TRUE(passes(launch.check({"inspect"}, {2})));
}

// The calls of this program pass through on Open MPI. SimGrid has no intercommunicators.
TEST(MpiRightPrograms, MayUseCommunicatorsThatAreNotWatched) {
  const MpiPrograms unwatched("", {{"across", R"(
      MPI_Comm across;
      MPI_Intercomm_create(MPI_COMM_SELF, 0, comm, 1 - rank, 0, &across);
      int got[2];
      MPI_Request requests[3];
      MPI_Irecv(&got[0], 1, MPI_INT, 0, 0, across, &requests[0]);
      MPI_Irecv(&got[1], 1, MPI_INT, MPI_ANY_SOURCE, 0, comm, &requests[1]);
      MPI_Isend(&rank, 1, MPI_INT, 1 - rank, 0, comm, &requests[2]);
      if (rank == 0) MPI_Wait(&requests[1], IGNORE);  // while rank 1 seems to be running
      MPI_Ssend(&rank, 1, MPI_INT, 0, 0, across);
      MPI_Barrier(across);
      MPI_Waitall(3, requests, MPI_STATUSES_IGNORE);
      MPI_Comm_free(&across);
      REQUIRE(got[0] == 1 - rank && got[1] == 1 - rank);)"}});
  EXPECT_TRUE(passes(unwatched.check({"across"}, {2})));
}

}  // namespace
}  // namespace parlabs::testing
