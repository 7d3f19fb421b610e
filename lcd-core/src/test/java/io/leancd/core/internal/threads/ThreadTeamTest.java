package io.leancd.core.internal.threads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leancd.api.Monitor;
import io.leancd.core.internal.gibbs.Engines;
import io.leancd.core.testing.Fixtures;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ThreadTeamTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 8})
  void everyTaskRunsOnce(int threads) {
    try (ThreadTeam team = new ThreadTeam(threads)) {
      for (int round = 0; round < 300; round++) {
        AtomicIntegerArray runs = new AtomicIntegerArray(round % 23);
        team.run(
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
    try (ThreadTeam team = new ThreadTeam(3)) {
      team.run(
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
    try (ThreadTeam team = new ThreadTeam(2)) {
      assertThatThrownBy(() -> team.run(4, 2, (index, thread) -> Objects.checkIndex(index, 3)))
          .isInstanceOf(IndexOutOfBoundsException.class);
    }
  }

  @ParameterizedTest
  @CsvSource({"1, 1", "3, 3", "1024, 4"})
  void threadsAreLimitedToTheFourProcessorsOfTheTests(int asked, int expected) {
    try (ThreadTeam team = ThreadTeam.of(Optional.of(asked), Monitor.SILENT)) {
      assertThat(team.limit()).isEqualTo(expected);
    }
  }

  @Test
  void smallJobsStayOnOneThread() {
    try (ThreadTeam team = new ThreadTeam(8)) {
      assertThat(Split.of(100, Engines.machine(Fixtures.T).cyclesPerStep() / 4, team).threads())
          .isOne();
    }
  }
}
