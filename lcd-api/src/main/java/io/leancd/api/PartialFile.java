package io.leancd.api;

import java.io.Closeable;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;

/**
 * A hidden file that takes its real name once it is whole. Its writer holds a lock on it, which
 * ends with the process, so that other processes can tell when it was abandoned.
 */
final class PartialFile implements Closeable {
  private static final String OWN_PREFIX = ".lcd-" + ProcessHandle.current().pid() + ".";
  private static final Pattern NAME = Pattern.compile("\\..+\\.[0-9a-f-]{36}\\.partial");

  /** A new file is empty until its writer has had time to lock it. */
  private static final Duration TIME_TO_LOCK = Duration.ofSeconds(2);

  /** After so long without a write, a file is abandoned whatever locks can tell. */
  private static final Duration SURELY_ABANDONED = Duration.ofDays(1);

  private static final int RENAMES = 8;

  /** One attempt to rename. */
  interface Rename {
    void run() throws IOException;
  }

  private final Path target;
  private final Path path;
  private final FileChannel channel;

  PartialFile(Path target) throws IOException {
    this.target = target;
    path = target.resolveSibling(OWN_PREFIX + UUID.randomUUID() + ".partial");
    channel = FileChannel.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    try {
      channel.tryLock();
    } catch (IOException noLocksHere) {
      // Others then go by the file's age.
    }
  }

  /** A stream whose closing leaves the file open and locked. */
  OutputStream open() throws IOException {
    copyPermissions();
    return new FilterOutputStream(Channels.newOutputStream(channel)) {
      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        out.write(bytes, offset, length);
      }

      @Override
      public void close() {}
    };
  }

  /** Before any content, which may be private. */
  private void copyPermissions() throws IOException {
    PosixFileAttributeView own = Files.getFileAttributeView(path, PosixFileAttributeView.class);
    if (own == null || !Files.exists(target)) {
      return;
    }
    PosixFileAttributes old = Files.readAttributes(target, PosixFileAttributes.class);
    if (!old.permissions().equals(own.readAttributes().permissions())) {
      own.setPermissions(old.permissions());
    }
    try {
      own.setGroup(old.group());
      own.setOwner(old.owner());
    } catch (FileSystemException notOursToGive) {
      // The file becomes the writer's, as any new one does.
    }
  }

  void commit() throws IOException {
    channel.force(true);
    retrying(() -> Files.move(path, target, StandardCopyOption.ATOMIC_MOVE));
  }

  /** Windows refuses for as long as a virus scanner or an indexer has either file open. */
  static void retrying(Rename rename) throws IOException {
    for (int attempt = 1; ; attempt++) {
      try {
        rename.run();
        return;
      } catch (FileSystemException refused) {
        if (attempt == RENAMES) {
          throw refused;
        }
        LockSupport.parkNanos(Duration.ofMillis(5L << attempt).toNanos());
      }
    }
  }

  @Override
  public void close() throws IOException {
    try (channel) {
      Files.deleteIfExists(path);
    }
  }

  /** Tidying never fails a write, and leaves whatever it cannot be sure of. */
  static void removeAbandonedBeside(Path file) {
    try (DirectoryStream<Path> partials =
        Files.newDirectoryStream(
            file.toAbsolutePath().resolveSibling("."),
            entry -> NAME.matcher(String.valueOf(entry.getFileName())).matches())) {
      partials.forEach(PartialFile::removeIfAbandoned);
    } catch (IOException | DirectoryIteratorException unlisted) {
      // The write reports a folder that is at fault.
    }
  }

  private static void removeIfAbandoned(Path partial) {
    try {
      Duration idle =
          Duration.between(Files.getLastModifiedTime(partial).toInstant(), Instant.now());
      // Opening and closing a file of this process would drop its lock.
      boolean lockTells =
          !String.valueOf(partial.getFileName()).startsWith(OWN_PREFIX)
              && Files.isRegularFile(partial)
              && (Files.size(partial) > 0 || idle.compareTo(TIME_TO_LOCK) > 0);
      if (lockTells ? isFree(partial, idle) : idle.compareTo(SURELY_ABANDONED) > 0) {
        Files.delete(partial);
      }
    } catch (IOException goneOrNotOurs) {
      // Left for its owner.
    }
  }

  private static boolean isFree(Path partial, Duration idle) {
    try (FileChannel probe = FileChannel.open(partial, StandardOpenOption.READ)) {
      return probe.tryLock(0, Long.MAX_VALUE, true) != null;
    } catch (IOException | OverlappingFileLockException cannotTell) {
      return idle.compareTo(SURELY_ABANDONED) > 0;
    }
  }
}
