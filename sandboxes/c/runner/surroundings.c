/* The arguments, files and exit status of a screened run. */
#define _GNU_SOURCE
#include <ftw.h>
#include <stdio.h>

#include "files.h"
#include "screen.h"

enum { OPEN_FOLDERS = 16 };

struct surroundings take_surroundings(struct bytes *request) {
  struct surroundings taken;
  taken.argv = take_strings(request);
  taken.seed = take_bytes(request).data;
  taken.files = take_strings(request);
  taken.written = take_strings(request);
  taken.shows_status = take_number(request);
  taken.needs_isolation = taken.argv[1] || *taken.seed || *taken.files || *taken.written || taken.shows_status;
  return taken;
}

/* The problem's own files are read-only, so a writable one was left by a run. */
static int remove_if_left(const char *path, const struct stat *status, int kind, struct FTW *place) {
  (void)place;
  if (kind == FTW_F && (status->st_mode & S_IWUSR)) unlink(path);
  return 0;
}

/* On tmpfs it grows with each entry, which spares most runs a walk through the folder. */
static off_t folder_size(void) {
  struct stat status;
  return stat(".", &status) == 0 ? status.st_size : -1;
}

void lay_files(const struct surroundings *surroundings) {
  static off_t clean_size;
  static bool had_files;
  if (had_files || folder_size() != clean_size) {
    nftw(".", remove_if_left, OPEN_FOLDERS, FTW_PHYS);
    clean_size = folder_size();
  }
  had_files = *surroundings->files || *surroundings->written;
  for (char **file = surroundings->files; *file; file += 2) {
    unlink(file[0]);
    write_file(file[0], (struct bytes){file[1], strlen(file[1])}, 0600);
  }
}

/* Adds to standard output, in the format of ../../outcome.ts. */
void write_outcome(const struct surroundings *surroundings, int status) {
  if (!*surroundings->written && !surroundings->shows_status) return;
  lseek(STDOUT_FILENO, 0, SEEK_END);
  for (char **file = surroundings->written; *file; file += 3) {
    struct bytes content = read_path(file[0]);
    dprintf(STDOUT_FILENO, "%s", content.data ? file[1] : file[2]);
    write_all(STDOUT_FILENO, content.data, content.length);
    free(content.data);
  }
  if (surroundings->shows_status) dprintf(STDOUT_FILENO, "\036exit status %d\n", status);
}
