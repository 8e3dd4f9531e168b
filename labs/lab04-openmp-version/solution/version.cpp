// Says which version of OpenMP this file was compiled for, or that it was compiled without.
#include "version.hpp"

#include <cstdio>

// Only exact dates have names: a newer value is a version that this code has never heard of.
std::string version_name(int macro) {
  struct Release {
    int date;
    const char* name;
  };
  constexpr Release releases[] = {{199810, "1.0"}, {200203, "2.0"},         {200505, "2.5"},
                                  {200805, "3.0"}, {201107, "3.1"},         {201307, "4.0"},
                                  {201511, "4.5"}, {201611, "5.0 preview"}, {201811, "5.0"},
                                  {202011, "5.1"}, {202111, "5.2"},         {202411, "6.0"}};
  for (const Release& release : releases) {
    if (release.date == macro) return release.name;
  }
  return "unknown";
}

void print_version() {
  // The preprocessor must decide, because without OpenMP the compiler does not know the name.
#ifdef _OPENMP
  std::printf("_OPENMP: %d\n", _OPENMP);
  std::printf("Year: %d\n", _OPENMP / 100);
  std::printf("Month: %d\n", _OPENMP % 100);
  std::printf("Version: %s\n", version_name(_OPENMP).c_str());
#else
  std::printf("OpenMP is off\n");
#endif
}
