// Forced into the student's file with -include: its calls of these functions go to ompclock_<name>.
// The assembler renames them in this one object, so the driver and the run time are not charged.
#pragma once

__asm__(
    ".irp name, memcpy, memmove, memset, malloc, calloc, realloc, aligned_alloc, _Znwm, _Znam,"
    " _ZNSt6thread20hardware_concurrencyEv,"
    " pthread_mutex_lock, pthread_mutex_trylock, pthread_mutex_unlock, pthread_once,"
    " __cxa_guard_acquire, __cxa_guard_release, __cxa_guard_abort,"
    " pthread_barrier_wait, pthread_cond_wait, pthread_rwlock_rdlock, pthread_rwlock_wrlock,"
    " pthread_spin_lock, sem_wait, _ZNSt18condition_variable4waitERSt11unique_lockISt5mutexE\n"
    ".set \\name, ompclock_\\name\n"
    ".endr");
