# Read by CTest, which starts the costliest tests first. A cost is otherwise a test's time in
# earlier runs, which a first run lacks.

# After these two, a release finds the starters checked, and a copy its objects in ccache.
set_tests_properties(Leaks.NoneInAReleaseOfEveryLab Ctest.TheStudentsLoop PROPERTIES COST 200)
set_tests_properties(Guest.FetchesTheSourcesFromGit Install.PackagesHoldTheToolsAndNoAnswers
  Install.RunsWithItsSourcesGoneAndAfterAMove PROPERTIES COST 10)
