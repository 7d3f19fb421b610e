package io.leancd.core.internal.run;

import com.google.common.base.Throwables;
import com.google.inject.AbstractModule;
import com.google.inject.Injector;
import com.google.inject.Key;
import com.google.inject.Provider;
import com.google.inject.ProvisionException;
import com.google.inject.Scopes;
import com.google.inject.spi.InjectionPoint;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.util.List;

/**
 * What the engine's modules share. Guice finds, orders and checks what each constructor needs, but
 * the call is made here: its own way uses {@code Unsafe}, of which Java 24 and later warn.
 */
abstract class Wiring extends AbstractModule {
  /** Binds a class to the one instance that its {@code @Inject} constructor makes. */
  final <T> void construct(Class<T> type) {
    construct(type, type);
  }

  final <T> void construct(Class<T> key, Class<? extends T> type) {
    InjectionPoint point = InjectionPoint.forConstructorOf(type);
    Constructor<?> constructor = (Constructor<?>) point.getMember();
    List<Provider<?>> arguments =
        point.getDependencies().stream().<Provider<?>>map(binder()::getProvider).toList();
    supply(
        Key.get(key),
        () -> {
          try {
            return type.cast(
                constructor.newInstance(arguments.stream().map(Provider::get).toArray()));
          } catch (InvocationTargetException thrown) {
            throw unchecked(thrown);
          } catch (ReflectiveOperationException inaccessible) {
            throw new IllegalStateException(inaccessible);
          }
        });
  }

  /**
   * Bound as an instance, a caller's or a plugin's object would be searched for members to inject.
   */
  final <T> void give(Class<T> type, T value) {
    supply(Key.get(type), () -> value);
  }

  final <T> void supply(Key<T> key, Provider<? extends T> provider) {
    bind(key).toProvider(provider).in(Scopes.SINGLETON);
  }

  /** An instance, or else what its making threw, without Guice's wrappers. */
  static <T> T instance(Injector injector, Class<T> type) {
    try {
      return injector.getInstance(type);
    } catch (ProvisionException wrapper) {
      throw unchecked(wrapper);
    }
  }

  private static RuntimeException unchecked(Exception wrapper) {
    Throwable thrown = wrapper;
    while ((thrown instanceof ProvisionException || thrown instanceof InvocationTargetException)
        && thrown.getCause() != null) {
      thrown = thrown.getCause();
    }
    Throwables.throwIfUnchecked(thrown);
    return new IllegalStateException(thrown);
  }
}
