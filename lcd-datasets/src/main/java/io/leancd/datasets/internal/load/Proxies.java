package io.leancd.datasets.internal.load;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The proxies that HTTPS_PROXY, HTTP_PROXY and NO_PROXY name, in either case; else Java's own. */
public final class Proxies extends ProxySelector {
  private final Map<String, String> environment;

  public Proxies(Map<String, String> environment) {
    this.environment = Map.copyOf(environment);
  }

  @Override
  public List<Proxy> select(URI address) {
    return proxy(address)
        .map(
            proxy ->
                List.of(
                    new Proxy(
                        Proxy.Type.HTTP,
                        InetSocketAddress.createUnresolved(
                            proxy.getHost(), proxy.getPort() < 0 ? 80 : proxy.getPort()))))
        .orElseGet(() -> Objects.requireNonNullElse(getDefault(), of(null)).select(address));
  }

  @Override
  public void connectFailed(URI address, SocketAddress proxy, IOException failure) {}

  /** The header's value, if the proxy's address has a user name and a password. */
  Optional<String> credentials(URI address) {
    return proxy(address)
        .map(URI::getUserInfo)
        .map(
            user ->
                "Basic "
                    + Base64.getEncoder().encodeToString(user.getBytes(StandardCharsets.UTF_8)));
  }

  /** For the end of a message, and so without a password. */
  String inWords(URI address) {
    return proxy(address).map(proxy -> ", through the proxy " + proxy.getHost()).orElse("");
  }

  private Optional<URI> proxy(URI address) {
    String host = "." + String.valueOf(address.getHost()).toLowerCase(Locale.ROOT);
    boolean exempt =
        Splitter.on(',')
            .trimResults()
            .omitEmptyStrings()
            .splitToStream(variable("no_proxy").orElse("").toLowerCase(Locale.ROOT))
            .anyMatch(
                domain ->
                    domain.equals("*") || host.endsWith(domain.replaceFirst("^\\*?\\.?", ".")));
    String name = address.getScheme().toLowerCase(Locale.ROOT) + "_proxy";
    return variable(name).filter(value -> !exempt).map(value -> parse(name, value));
  }

  private static URI parse(String name, String value) {
    try {
      URI proxy = new URI(value.contains("://") ? value : "http://" + value).parseServerAuthority();
      if (proxy.getHost() != null && proxy.getScheme().equalsIgnoreCase("http")) {
        return proxy;
      }
    } catch (URISyntaxException unusable) {
      // Its message would show any password.
    }
    throw new IllegalArgumentException(
        name.toUpperCase(Locale.ROOT) + " is not of the form http://HOST:PORT");
  }

  private Optional<String> variable(String name) {
    return Stream.of(name, name.toUpperCase(Locale.ROOT))
        .map(key -> environment.getOrDefault(key, "").strip())
        .filter(value -> !value.isEmpty())
        .findFirst();
  }
}
