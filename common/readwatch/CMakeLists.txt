parlabs_add_runtime(readwatch reads.cpp)
