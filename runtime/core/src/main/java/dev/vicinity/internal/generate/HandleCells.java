package dev.vicinity.internal.generate;

import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.codec.RecordWriter;
import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The cells of the generated entities that baked content has handles to. An id alone leads to its cell only within a range. */
public final class HandleCells {
    private static final Pattern KEY = Pattern.compile("(-?[0-9]{1,10}):(-?[0-9]{1,10})");

    private final Map<Long, CellKey> cells = new TreeMap<>();

    /** No bytes stand for no handles. */
    public static HandleCells decode(byte[] bytes) {
        HandleCells all = new HandleCells();
        Table table = bytes.length == 0 ? Table.EMPTY : RecordReader.table(bytes);
        for (int i = 0; i < table.size(); i++) {
            CellKey cell = parse(table.valueAt(i));
            if (!(table.keyAt(i) instanceof EntityRef entity) || cell == null) {
                throw new DamagedDataException("a handle to a generated entity has no cell");
            }
            all.put(entity.id(), cell);
        }
        return all;
    }

    public byte[] encode() {
        Table.Builder table = new Table.Builder();
        cells.forEach((id, cell) -> table.put(new EntityRef(id), cell.toString()));
        return cells.isEmpty() ? new byte[0] : RecordWriter.table(table.build());
    }

    /** Takes what JSON has under "ref" for a generated entity. */
    public EntityRef read(Table target) {
        if (!(target.get("id") instanceof Double id && id == Math.rint(id) && Ids.isGenerated(id.longValue()))) {
            throw InputException.expected("the id of a generated entity", target.get("id"))
                    .in("id");
        }
        CellKey cell = parse(target.get("cell"));
        if (cell == null) {
            throw InputException.expected("a cell's key, such as \"4:-1\"", target.get("cell"))
                    .in("cell");
        }
        if (target.size() > 2) {
            throw new InputException("expected only an id and a cell");
        }
        put(id.longValue(), cell);
        return new EntityRef(id.longValue());
    }

    public @Nullable CellKey of(long id) {
        return cells.get(id);
    }

    public void put(long id, CellKey cell) {
        cells.put(id, cell);
    }

    public void forEach(BiConsumer<Long, CellKey> visitor) {
        cells.forEach(visitor);
    }

    private static @Nullable CellKey parse(@Nullable Object text) {
        Matcher key = KEY.matcher(text instanceof String given ? given : "");
        try {
            return key.matches() ? new CellKey(Integer.parseInt(key.group(1)), Integer.parseInt(key.group(2))) : null;
        } catch (NumberFormatException tooFar) {
            return null;
        }
    }
}
