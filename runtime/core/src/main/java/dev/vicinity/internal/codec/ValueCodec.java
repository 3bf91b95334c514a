package dev.vicinity.internal.codec;

import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A stored value is a tag and then its content. */
final class ValueCodec {
    static final long HIGHEST_ID = 1L << 53;

    // Tags 1 to 3 are the forms of a number.
    private static final int FALSE = 4;
    private static final int TRUE = 5;
    static final int LATIN_1 = 6;
    private static final int UTF_16 = 7;
    private static final int ENTITY = 8;
    static final int TABLE = 9;
    static final int BYTES = 10;
    private static final int FIRST_WORD = 16;

    /** Strings that are their own tag. Their order is part of the format: add to the end only. */
    private static final List<String> WORDS = List.of(
            "",
            "Model",
            "model",
            "material",
            "color",
            "@builtin::meshes.rock",
            "@builtin::meshes.cube",
            "@builtin::meshes.sphere",
            "@builtin::meshes.plane",
            "@builtin::meshes.tree",
            "@builtin::meshes.house",
            "@builtin::materials.default",
            "x",
            "y",
            "z",
            "r",
            "g",
            "b",
            "a");

    private static final Map<String, Integer> WORD_TAGS =
            WORDS.stream().collect(Collectors.toMap(word -> word, word -> FIRST_WORD + WORDS.indexOf(word)));

    /** Shared, as Java shares small Integers. */
    private static final Double[] SMALL_NUMBERS =
            IntStream.range(0, 256).asDoubleStream().boxed().toArray(Double[]::new);

    /** A field's value lies under its type and its name. */
    static final int DEEPEST = Limits.NESTING + 2;

    private ValueCodec() {}

    static void write(ByteWriter out, Object value) {
        if (value instanceof String text) {
            writeText(out, text);
        } else if (value instanceof Double number) {
            int form = Numbers.formOf(number);
            out.unsigned(form);
            Numbers.write(out, form, number);
        } else if (value instanceof Boolean flag) {
            out.unsigned(flag ? TRUE : FALSE);
        } else if (value instanceof EntityRef entity) {
            out.unsigned(ENTITY);
            out.unsigned(entity.id());
        } else if (value instanceof Blob blob) {
            out.unsigned(BYTES);
            out.unsigned(blob.length());
            out.bytes(blob.bytes(), 0, blob.length());
        } else {
            out.unsigned(TABLE);
            writeTable(out, (Table) value);
        }
    }

    static void writeTable(ByteWriter out, Table table) {
        out.unsigned(table.size());
        for (int i = 0; i < table.size(); i++) {
            write(out, table.keyAt(i));
            write(out, table.valueAt(i));
        }
    }

    /** Strings are shared through {@code strings}, if it is given. */
    static Object read(ByteReader in, int level, @Nullable Recent<String> strings) {
        long tag = in.unsigned();
        if (tag >= FIRST_WORD && tag < FIRST_WORD + WORDS.size()) {
            return WORDS.get((int) tag - FIRST_WORD);
        }
        return switch ((int) tag) {
            case Numbers.WHOLE -> {
                long whole = in.signed();
                yield whole >= 0 && whole < SMALL_NUMBERS.length
                        ? SMALL_NUMBERS[(int) whole]
                        : Double.valueOf((double) whole);
            }
            case Numbers.FLOAT, Numbers.DOUBLE -> Numbers.read(in, (int) tag);
            case FALSE -> false;
            case TRUE -> true;
            case LATIN_1 -> readLatin1(in, strings);
            case UTF_16 -> {
                char[] units = new char[in.count()];
                for (int i = 0; i < units.length; i++) {
                    units[i] = in.utf16Unit();
                }
                yield new String(units);
            }
            case ENTITY -> new EntityRef(in.unsigned());
            case TABLE -> readTable(in, level + 1, strings);
            default -> throw new DamagedDataException("no value has the tag " + tag);
        };
    }

    static Table readTable(ByteReader in, int level, @Nullable Recent<String> strings) {
        if (level > DEEPEST) {
            throw new DamagedDataException("tables are nested too deep");
        }
        int size = in.count();
        if (size == 0) {
            return Table.EMPTY;
        }
        Table.Builder table = new Table.Builder();
        for (int i = 0; i < size; i++) {
            table.put(read(in, level, strings), read(in, level, strings));
        }
        return table.build();
    }

    /** A table of components. The fields of a hidden one are the only place for bytes. */
    static Table readComponents(ByteReader in, Recent<String> strings) {
        Table.Builder components = new Table.Builder();
        for (int pairs = in.count(); pairs > 0; pairs--) {
            Object type = read(in, 1, strings);
            boolean isHidden = type instanceof String name && name.startsWith(Builtin.HIDDEN) && in.peek() == TABLE;
            components.put(type, isHidden ? readHiddenFields(in, type, strings) : read(in, 1, strings));
        }
        return components.build();
    }

    private static Table readHiddenFields(ByteReader in, Object type, Recent<String> strings) {
        in.skip(1);
        Table.Builder fields = new Table.Builder();
        for (int pairs = in.count(); pairs > 0; pairs--) {
            Object name = read(in, 2, strings);
            Object value = in.peek() == BYTES ? readBytes(in) : read(in, 2, strings);
            fields.put(name, Builtin.withoutLatin1(type, name, value));
        }
        return fields.build();
    }

    private static Blob readBytes(ByteReader in) {
        in.skip(1);
        return new Blob(in.counted());
    }

    /** Checks a value that lies in a table, and leaves the reader behind it. Returns whether it is or holds an entity. */
    static boolean pass(ByteReader in) {
        int tag = in.peek();
        if (tag == Numbers.WHOLE) {
            in.skip(1);
            in.signed();
            return false;
        }
        if (tag == LATIN_1) {
            passText(in);
            return false;
        }
        Object value = Values.of(read(in, 1, null));
        return value instanceof EntityRef || (value instanceof Table table && table.refersToEntities());
    }

    /** As {@link #pass}, for a value that must be a string. */
    static void passText(ByteReader in) {
        if (in.peek() == LATIN_1) {
            in.skip(1);
            in.skip(in.count());
        } else if (!(read(in, 1, null) instanceof String)) {
            throw new DamagedDataException("a name is not a string");
        }
    }

    private static String readLatin1(ByteReader in, @Nullable Recent<String> strings) {
        int length = in.count();
        int start = in.skip(length);
        String text = strings == null ? null : strings.get(in.bytes, start, length);
        if (text == null) {
            text = new String(in.bytes, start, length, StandardCharsets.ISO_8859_1);
            if (strings != null) {
                strings.put(in.bytes, start, length, text);
            }
        }
        return text;
    }

    /** Unit by unit, since a charset would replace the lone surrogates that stand for a script's raw bytes. */
    private static void writeText(ByteWriter out, String text) {
        Integer word = WORD_TAGS.get(text);
        if (word != null) {
            out.unsigned(word);
            return;
        }
        int widest = 0;
        for (int i = 0; i < text.length(); i++) {
            widest |= text.charAt(i);
        }
        boolean narrow = widest <= 0xFF;
        out.unsigned(narrow ? LATIN_1 : UTF_16);
        out.unsigned(text.length());
        if (narrow) {
            out.latin1(text);
            return;
        }
        for (int i = 0; i < text.length(); i++) {
            out.fixed(text.charAt(i), Character.BYTES);
        }
    }
}
