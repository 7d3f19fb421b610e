package io.leancd.core.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.core.testing.Fixtures;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WorkersTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 8})
  void everyTaskRunsOnce(int threads) {
    try (Workers workers = new Workers(threads)) {
      for (int round = 0; round < 300; round++) {
        AtomicIntegerArray runs = new AtomicIntegerArray(round % 23);
        workers.run(
            runs.length(), 1 + round % threads, (index, thread) -> runs.incrementAndGet(index));
        assertThat(IntStream.range(0, runs.length()).allMatch(index -> runs.get(index) == 1))
            .isTrue();
      }
    }
  }

  @Test
  void tasksRunAtOnceAndTheirThreadsEndOnClose() {
    Set<Thread> seen = ConcurrentHashMap.newKeySet();
    Phaser allThree = new Phaser(3);
    try (Workers workers = new Workers(3)) {
      workers.run(
          3,
          3,
          (index, thread) -> {
            seen.add(Thread.currentThread());
            allThree.arriveAndAwaitAdvance();
          });
    }
    assertThat(seen).hasSize(3).filteredOn(Thread::isAlive).containsExactly(Thread.currentThread());
  }

  @Test
  void aFailureReachesTheCaller() {
    try (Workers workers = new Workers(2)) {
      assertThatThrownBy(() -> workers.run(4, 2, (index, thread) -> Objects.checkIndex(index, 3)))
          .isInstanceOf(IndexOutOfBoundsException.class);
    }
  }

  @ParameterizedTest
  @CsvSource({"1, 1", "3, 3", "1024, 4"})
  void threadsAreLimitedToTheFourProcessorsOfTheTests(int asked, int expected) {
    try (Workers workers = Workers.of(Settings.of(Map.of("threads", asked)), Monitor.SILENT)) {
      assertThat(workers.limit()).isEqualTo(expected);
    }
  }

  @Test
  void smallJobsStayOnOneThread() {
    try (Workers workers = new Workers(8)) {
      assertThat(Split.of(100, Engines.machine(Fixtures.T).cyclesPerStep() / 4, workers).threads())
          .isOne();
    }
  }
}
