// Replace these POSIX calls with the console's.
#define _POSIX_C_SOURCE 200809L

#include "save_file.h"

#include <errno.h>
#include <fcntl.h>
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
    return fsync(file_of(context)) == 0 ? TERRELLA_IO_DONE : TERRELLA_IO_FAILED;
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
    // The lock keeps a second copy of the game from writing at the same time.
    struct flock whole_file = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    if (fcntl(file, F_SETLK, &whole_file) != 0 || !has_save_size(file)) {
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
