package dev.vicinity.network.internal.wire;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.codec.ByteReader;
import dev.vicinity.internal.codec.ByteWriter;
import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.codec.RecordWriter;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.record.Table;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A record as bytes: its components in order. The types come from the record that the reader expects, so no bytes can name a class.
 * What does not fit is a {@link DamagedDataException}.
 */
public final class Codec {
    private static final byte NO_UTF_8 = (byte) 0xFF;

    private record Form(BiConsumer<ByteWriter, Object> write, Function<ByteReader, Object> read) {}

    private static final Map<Class<?>, Form> PLAIN = Map.of(
            long.class,
            new Form((out, value) -> out.signed((Long) value), ByteReader::signed),
            int.class,
            new Form((out, value) -> out.signed((Integer) value), in -> (int) in.signed()),
            boolean.class,
            new Form((out, value) -> out.unsigned((Boolean) value ? 1 : 0), in -> in.unsigned() != 0),
            // A round number ends in zeros, which then take no bytes.
            double.class,
            new Form(
                    (out, value) -> out.unsigned(Long.reverseBytes(Double.doubleToLongBits((Double) value))),
                    Codec::readDouble),
            String.class,
            bytes(text -> bytesOf((String) text), Codec::textOf),
            Blob.class,
            bytes(blob -> ((Blob) blob).bytes(), Blob::new),
            Table.class,
            bytes(table -> RecordWriter.table((Table) table), RecordReader::table),
            LogEntry.class,
            bytes(entry -> ((LogEntry) entry).toArray(), Codec::entry));

    private static final ClassValue<Form> FORMS = new ClassValue<>() {
        @Override
        protected Form computeValue(Class<?> type) {
            return type.isEnum()
                    ? constant(type.getEnumConstants())
                    : type.isRecord() ? record(type) : requireNonNull(PLAIN.get(type));
        }
    };

    private Codec() {}

    /** A message, after the number of its kind. */
    public static byte[] encode(ToClient message) {
        return encode(ToClient.KINDS.indexOf(message.getClass()), message);
    }

    public static byte[] encode(ToServer message) {
        return encode(ToServer.KINDS.indexOf(message.getClass()), message);
    }

    /** Decodes the messages of a packet, one at a time. */
    public static <T> void decode(ByteReader in, List<Class<? extends T>> kinds, Consumer<T> reader) {
        while (in.hasMore()) {
            Class<? extends T> kind = kinds.get(below(in, kinds.size()));
            reader.accept(kind.cast(FORMS.get(kind).read.apply(in)));
        }
    }

    public static Blob toBlob(Record value) {
        ByteWriter out = new ByteWriter();
        FORMS.get(value.getClass()).write.accept(out, value);
        return new Blob(out.toArray());
    }

    public static <T extends Record> T fromBlob(Blob blob, Class<T> type) {
        return type.cast(FORMS.get(type).read.apply(new ByteReader(blob.bytes(), 0, blob.length())));
    }

    public static LogEntry entry(byte[] bytes) {
        List<LogEntry> entries = LogEntry.split(bytes);
        if (entries.size() != 1) {
            throw new DamagedDataException("a group's bytes hold " + entries.size() + " groups");
        }
        long[] ids = entries.get(0).ids();
        if (ids.length > 1 && new LongOpenHashSet(ids).size() < ids.length) {
            throw new DamagedDataException("two entities of a group have one id");
        }
        return entries.get(0);
    }

    private static byte[] encode(int kind, Object message) {
        ByteWriter out = new ByteWriter();
        out.unsigned(kind);
        FORMS.get(message.getClass()).write.accept(out, message);
        return out.toArray();
    }

    private static Form form(Type type) {
        return type instanceof ParameterizedType list
                ? list(form(list.getActualTypeArguments()[0]))
                : FORMS.get((Class<?>) type);
    }

    private static Form bytes(Function<Object, byte[]> encode, Function<byte[], Object> decode) {
        return new Form(
                (out, value) -> {
                    byte[] bytes = encode.apply(value);
                    out.unsigned(bytes.length);
                    out.bytes(bytes, 0, bytes.length);
                },
                in -> decode.apply(in.counted()));
    }

    private static Form constant(Object[] constants) {
        return new Form(
                (out, value) -> out.unsigned(Arrays.asList(constants).indexOf(value)),
                in -> constants[below(in, constants.length)]);
    }

    private static Form list(Form item) {
        return new Form(
                (out, value) -> {
                    out.unsigned(((List<?>) value).size());
                    ((List<?>) value).forEach(each -> item.write.accept(out, each));
                },
                in -> {
                    // It grows by what is really there, whatever the count claims.
                    List<Object> items = new ArrayList<>();
                    for (int left = below(in, Integer.MAX_VALUE); left > 0; left--) {
                        items.add(item.read.apply(in));
                    }
                    return items;
                });
    }

    private static Form record(Class<?> type) {
        RecordComponent[] components = type.getRecordComponents();
        Form[] forms = Arrays.stream(components)
                .map(component -> form(component.getGenericType()))
                .toArray(Form[]::new);
        Method[] accessors =
                Arrays.stream(components).map(RecordComponent::getAccessor).toArray(Method[]::new);
        Constructor<?> constructor = call(() -> type.getConstructor(
                Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new)));
        return new Form(
                (out, value) -> {
                    for (int i = 0; i < forms.length; i++) {
                        Method accessor = accessors[i];
                        forms[i].write.accept(out, call(() -> accessor.invoke(value)));
                    }
                },
                in -> {
                    Object[] values = new Object[forms.length];
                    Arrays.setAll(values, i -> forms[i].read.apply(in));
                    return call(() -> constructor.newInstance(values));
                });
    }

    private interface Reflection<T> {
        T get() throws ReflectiveOperationException;
    }

    private static <T> T call(Reflection<T> reflection) {
        try {
            return reflection.get();
        } catch (InvocationTargetException e) {
            throw new DamagedDataException(String.valueOf(e.getTargetException().getMessage()));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    /** UTF-8, unless it has a lone surrogate, as a script's byte that is no text. Then a mark, and its units as they are. */
    private static byte[] bytesOf(String text) {
        for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
            if (Character.getType(text.codePointAt(i)) == Character.SURROGATE) {
                ByteBuffer units = ByteBuffer.allocate(1 + Character.BYTES * text.length());
                units.put(NO_UTF_8).asCharBuffer().put(text);
                return units.array();
            }
        }
        return text.getBytes(StandardCharsets.UTF_8);
    }

    private static String textOf(byte[] bytes) {
        return bytes.length > 0 && bytes[0] == NO_UTF_8
                ? ByteBuffer.wrap(bytes, 1, bytes.length - 1).asCharBuffer().toString()
                : new String(bytes, StandardCharsets.UTF_8);
    }

    private static int below(ByteReader in, int end) {
        long number = in.unsigned();
        if (number < 0 || number >= end) {
            throw new DamagedDataException("the number " + number + " is out of range");
        }
        return (int) number;
    }

    private static double readDouble(ByteReader in) {
        double number = Double.longBitsToDouble(Long.reverseBytes(in.unsigned()));
        if (!Double.isFinite(number)) {
            throw new DamagedDataException("a number is not finite");
        }
        return number;
    }
}
