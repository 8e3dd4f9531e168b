// The launcher's installation step, against stand-ins for the system's commands.
#include <gmock/gmock.h>

#include "tests/commands.hpp"

namespace parlabs::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

// On a machine that lacks only SimGrid.
Typed install_as(const std::string& user_id) {
  const ScratchFolder folder;
  write_file(folder / "id", "#!/bin/sh\necho " + user_id);
  write_file(
      folder / "dpkg-query",
      "#!/bin/sh\ncase $* in *simgrid*) echo 'not-installed ';; *) echo 'installed ';; esac");
  write_file(folder / "apt-get", "#!/bin/sh\necho \"apt-get $*\" >>calls");
  return type(R"(chmod +x *; touch calls; PATH=$PWD:$PATH sh "$course/grading/setup/install" grade
                 status=$?; sed 's/^/ran /' calls; exit $status)",
              folder.path());
}

TEST(Launcher, AsRootInstallsWhatIsMissingAndSaysSo) {
  const Typed typed = install_as("0");
  EXPECT_EQ(typed.status, 0);
  EXPECT_THAT(typed.printed, HasSubstr("parlabs: installing libsimgrid-dev\n"));
  EXPECT_THAT(
      typed.printed,
      HasSubstr("ran apt-get install -y --no-install-recommends --no-remove libsimgrid-dev\n"));
}

TEST(Launcher, WithoutRootPrintsTheCommand) {
  const Typed typed = install_as("1000");
  EXPECT_EQ(typed.status, 2);
  EXPECT_THAT(typed.printed,
              HasSubstr("sudo apt-get install -y --no-install-recommends libsimgrid-dev\n"));
  EXPECT_THAT(typed.printed, Not(HasSubstr("ran ")));
}

}  // namespace
}  // namespace parlabs::testing
