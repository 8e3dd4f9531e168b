# Read by CTest, which starts the costliest tests first. A cost is otherwise a test's time in
# earlier runs, which a first run lacks.

# After this one, a copy of the course finds its objects in ccache.
set_tests_properties(Ctest.TheStudentsLoop PROPERTIES COST 200)

# These come after `verify`, which has then found each starter unsolved.
set_tests_properties(Leaks.NoneInAReleaseOfEveryLab
  Guest.FetchesTheSourcesFromGit Guest.FindsTheInstalledPackage
  Install.PackagesHoldTheToolsAndNoAnswers Install.RefusesASolvedStarterAndInstallsNothing
  Install.RegistersThePrivateLabsOfTheCourseFile Install.RunsWithItsSourcesGoneAndAfterAMove
  Install.StandsInOnlyForTheVerySameTools PROPERTIES COST 10)
