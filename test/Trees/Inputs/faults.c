// Preloaded, it makes one of a writer's steps go wrong. Steps are the calls that
// change a file whose name begins with ".cu-rewrite-".
//
//   KILL_AT=N    the process is killed at step N, halfway through if that writes
//   DISK_BYTES=N the disk is full after that many bytes
#define _GNU_SOURCE
#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static atomic_long steps, bytes;

static int is_watched(const char *path) { return strstr(path, "/.cu-rewrite-") != NULL; }

static int is_watched_file(int file) {
  char link[64], path[4096] = "";
  snprintf(link, sizeof link, "/proc/self/fd/%d", file);
  return readlink(link, path, sizeof path - 1) > 0 && is_watched(path);
}

static int is_last_step(void) {
  const char *last = getenv("KILL_AT");
  return last && steps++ == atol(last);
}

static void step(int counts) {
  if (counts && is_last_step())
    kill(getpid(), SIGKILL);
}

ssize_t write(int file, const void *data, size_t size) {
  if (is_watched_file(file)) {
    if (is_last_step()) {
      syscall(SYS_write, file, data, size / 2);
      kill(getpid(), SIGKILL);
    }
    const char *capacity = getenv("DISK_BYTES");
    long room = capacity ? atol(capacity) - atomic_fetch_add(&bytes, size) : (long)size;
    if (room <= 0) {
      errno = ENOSPC;
      return -1;
    }
    size = room < (long)size ? (size_t)room : size;
  }
  return syscall(SYS_write, file, data, size);
}

int fchmod(int file, mode_t mode) {
  step(is_watched_file(file));
  return syscall(SYS_fchmod, file, mode);
}

// A killed process loses nothing that it has written, so the test need not wait for the disk.
int fsync(int file) {
  step(is_watched_file(file));
  return 0;
}

int rename(const char *from, const char *to) {
  step(is_watched(from));
  return syscall(SYS_renameat2, -100, from, -100, to, 0);
}

int unlink(const char *path) {
  step(is_watched(path));
  return syscall(SYS_unlinkat, -100, path, 0);
}
