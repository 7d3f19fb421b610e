package io.leancd.datasets.internal.format;

import com.google.common.base.Splitter;
import com.google.common.io.LittleEndianDataInputStream;
import com.google.common.primitives.Ints;
import io.leancd.api.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a NumPy array says of itself. Its type is absent unless it holds real numbers or booleans.
 */
record NpyHeader(
    Optional<ElementType> type,
    ByteOrder order,
    boolean columnMajor,
    List<Integer> shape,
    int bytes) {
  static final String MAGIC = "\223NUMPY";

  private static final int MOST_BYTES = 1 << 16;
  private static final Pattern DESCR =
      Pattern.compile("['\"]descr['\"]\\s*:\\s*['\"]([<>|=])(\\w+)['\"]");
  private static final Pattern ORDER =
      Pattern.compile("['\"]fortran_order['\"]\\s*:\\s*(True|False)");
  private static final Pattern SHAPE = Pattern.compile("['\"]shape['\"]\\s*:\\s*\\(([\\dL, ]*)\\)");

  static NpyHeader read(InputStream stream) throws IOException {
    LittleEndianDataInputStream in = new LittleEndianDataInputStream(stream);
    String magic = new String(in.readNBytes(MAGIC.length()), StandardCharsets.ISO_8859_1);
    int major = in.readUnsignedShort() & 0xff;
    int length = major == 1 ? in.readUnsignedShort() : in.readInt();
    if (!magic.equals(MAGIC) || major < 1 || major > 3 || length < 0 || length > MOST_BYTES) {
      throw new IOException("it does not begin as a NumPy array of format 1 to 3 does");
    }
    String text = new String(in.readNBytes(length), StandardCharsets.ISO_8859_1);
    Matcher descr = DESCR.matcher(text);
    Matcher order = ORDER.matcher(text);
    Matcher sizes = SHAPE.matcher(text);
    if (!order.find() || !sizes.find()) {
      throw new IOException("its header is damaged");
    }
    List<Integer> shape = new ArrayList<>();
    for (String size : Splitter.onPattern("[L, ]").omitEmptyStrings().split(sizes.group(1))) {
      shape.add(
          Optional.ofNullable(Ints.tryParse(size))
              .orElseThrow(() -> new IOException("its header claims an axis of " + size)));
    }
    boolean plain = descr.find();
    return new NpyHeader(
        plain ? type(descr.group(2)) : Optional.empty(),
        plain && descr.group(1).equals(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN,
        order.group(1).equals("True"),
        shape,
        (major == 1 ? 10 : 12) + length);
  }

  private static Optional<ElementType> type(String code) {
    return Arrays.stream(ElementType.values())
        .filter(
            type -> code.equals(type.name().substring(0, 1).toLowerCase(Locale.ROOT) + type.bytes))
        .findFirst();
  }

  /** The numbers that follow this header in a stream of at most the given length. */
  Elements elements(Path file, InputStream in, long mostBytes) throws IOException {
    ElementType known =
        type.orElseThrow(
            () ->
                new BadInputException(
                    "%s holds objects, text, records or complex numbers, and pickles are never loaded; save it with array.astype('float32')."
                        .formatted(file)));
    return new StreamElements(in, known, order, shape, mostBytes - bytes);
  }
}
