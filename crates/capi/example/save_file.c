// Replace these POSIX calls with the console's.
#define _DEFAULT_SOURCE

#include "save_file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define SAVE_BYTES (128 * 1024)

static int file_of(void *context) { return (int)(intptr_t)context; }

static int32_t read_file(void *context, uint32_t offset, uint8_t *into, size_t length) {
    ssize_t count = pread(file_of(context), into, length, offset);
    return count == (ssize_t)length ? TERRELLA_IO_DONE : TERRELLA_IO_FAILED;
}

static int32_t write_file(void *context, uint32_t offset, const uint8_t *bytes, size_t length) {
    ssize_t count = pwrite(file_of(context), bytes, length, offset);
    if (count == (ssize_t)length) return TERRELLA_IO_DONE;
    return count < 0 && errno == ENOSPC ? TERRELLA_IO_FULL : TERRELLA_IO_FAILED;
}

static int32_t flush_file(void *context) {
    struct stat file;
    if (fsync(file_of(context)) != 0 || fstat(file_of(context), &file) != 0) return TERRELLA_IO_FAILED;
    // What is written to a file that has been deleted or replaced is lost.
    return file.st_nlink > 0 ? TERRELLA_IO_DONE : TERRELLA_IO_FAILED;
}

// Gives a new file its size, and refuses one of another size: that is no save of ours.
static bool has_save_size(int file) {
    off_t length = lseek(file, 0, SEEK_END);
    if (length == 0) return ftruncate(file, SAVE_BYTES) == 0;
    if (length > 0) errno = EINVAL;
    return length == SAVE_BYTES;
}

bool save_file_open(const char *path, TerrellaMedium *medium) {
    int file = open(path, O_RDWR | O_CREAT, 0666);
    if (file < 0) return false;
    // This lock keeps out a second copy of the game, and the `terrella` command, which takes the
    // same. On Linux it would not see one taken with fcntl.
    if (flock(file, LOCK_EX | LOCK_NB) != 0 || !has_save_size(file)) {
        int cause = errno;
        close(file);
        errno = cause;
        return false;
    }
    *medium = (TerrellaMedium){
        .kind = TERRELLA_MEDIUM_KIND_SRAM,
        .bytes = SAVE_BYTES,
        .context = (void *)(intptr_t)file,
        .read = read_file,
        .write = write_file,
        .sync = flush_file,
    };
    return true;
}

void save_file_close(const TerrellaMedium *medium) { close(file_of(medium->context)); }
