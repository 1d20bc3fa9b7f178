/* The files of a job or of a screened run, by their paths from the working directory. */
#ifndef RUNG_FILES_H
#define RUNG_FILES_H

#include <fcntl.h>

#include "wire.h"

/* Makes the path's folders too. There must be no such file yet. */
static inline void write_file(char *path, struct bytes content, mode_t mode) {
  for (char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    mkdir(path, 0700);
    *slash = '/';
  }
  int file = open(path, O_WRONLY | O_CREAT | O_EXCL, mode);
  require(file >= 0, path);
  write_all(file, content.data, content.length);
  close(file);
}

/* In memory that the caller frees. The data is null unless the path is a regular file's. */
static inline struct bytes read_path(const char *path) {
  struct bytes content = {0};
  struct stat status;
  int file = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
  if (file < 0) return content;
  if (fstat(file, &status) == 0 && S_ISREG(status.st_mode)) content = read_file(file);
  close(file);
  return content;
}

#endif
