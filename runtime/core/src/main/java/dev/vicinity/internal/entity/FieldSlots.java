package dev.vicinity.internal.entity;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.component.Schema;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Table;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The fields of one running component, where reading or writing one copies no table. Writes are folded into the entity's
 * components when those are next asked for. Storing a group asks, so listeners need only hear of the first write after a fold.
 */
public final class FieldSlots {
    /** The value of a field that the stored table lacks: its default, or nothing. */
    private record Unstored(@Nullable Object value) {}

    private final Components components;
    private final Schema schema;

    /** NaN unless the field is stored, holds a number and has been read in. */
    private final double[] numbers;

    /** The other fields that have been read in. */
    private final @Nullable Object[] others;

    /** Null once the component has ended, so that a handle to it keeps no entity in memory. */
    private @Nullable Running running;

    private Table stored;
    private boolean unfolded;

    FieldSlots(Components components, Running running, Schema schema, Table stored) {
        this.components = components;
        this.running = running;
        this.schema = schema;
        this.stored = stored;
        numbers = new double[schema.fields().size()];
        others = new Object[numbers.length];
        Arrays.fill(numbers, Double.NaN);
    }

    /** Null once the component has ended. No other method may be used then. */
    public @Nullable Running running() {
        return running;
    }

    /** Refuses a thread that does not hold the world. It reads nothing of the entity, which an update seldom has in the cache. */
    public void checkThread() {
        components.holder().check();
    }

    /** -1 if the type has no such field. */
    public int slotOf(String field) {
        return schema.indexOf(field);
    }

    /** The field's number, or NaN if {@link #get} must be asked. */
    public double number(int slot) {
        return numbers[slot];
    }

    public @Nullable Object get(int slot) {
        readIn(slot);
        if (!Double.isNaN(numbers[slot])) {
            return numbers[slot];
        }
        return others[slot] instanceof Unstored unstored ? unstored.value : others[slot];
    }

    /** False if it has done nothing, and the write is left to {@link Components#set} with its checks. */
    public boolean trySet(int slot, double number) {
        if (!Double.isFinite(number)) {
            return false;
        }
        if (unfolded && !Double.isNaN(numbers[slot])) {
            numbers[slot] = number;
            return true;
        }
        return tryReplace(slot, number);
    }

    /** The same for any value. */
    public boolean trySet(int slot, @Nullable Object value) {
        if (value instanceof Double number) {
            return trySet(slot, number.doubleValue());
        }
        if (value instanceof Integer || value instanceof Float) {
            return trySet(slot, ((Number) value).doubleValue());
        }
        return (value instanceof Boolean || value instanceof String) && tryReplace(slot, value);
    }

    /** The component's stored fields with the writes since the last fold, or null if there were none. */
    @Nullable
    Table fold() {
        if (!unfolded) {
            return null;
        }
        for (int slot = 0; slot < numbers.length; slot++) {
            Object value = Double.isNaN(numbers[slot]) ? others[slot] : Double.valueOf(numbers[slot]);
            String field = schema.fieldAt(slot);
            if (value != null && !(value instanceof Unstored) && !value.equals(stored.get(field))) {
                stored = stored.with(field, value);
            }
        }
        unfolded = false;
        return stored;
    }

    /** Forgets what was read in, if the stored fields have been replaced by other means. */
    @SuppressWarnings("ReferenceEquality") // Comparing the tables would cost more than reading one in again.
    void follow(Table now) {
        if (now != stored) {
            stored = now;
            Arrays.fill(numbers, Double.NaN);
            Arrays.fill(others, null);
        }
    }

    void close() {
        running = null;
        follow(Table.EMPTY);
    }

    /** A fold must not fail, so nothing is taken that would make the stored table larger. */
    private boolean tryReplace(int slot, Object value) {
        Object before = get(slot);
        if (others[slot] instanceof Unstored
                || (value instanceof String text && outweighsStored(slot, text))
                || (!unfolded && requireNonNull(running).entity().isInProxy())) {
            return false;
        }
        if (!value.equals(before)) {
            numbers[slot] = value instanceof Double number ? number : Double.NaN;
            others[slot] = value instanceof Double ? null : value;
            if (!unfolded) {
                unfolded = true;
                components.announce(
                        requireNonNull(running).entity(), running.type().name());
            }
        }
        return true;
    }

    private void readIn(int slot) {
        if (others[slot] == null && Double.isNaN(numbers[slot])) {
            Object value = stored.get(schema.fieldAt(slot));
            if (value instanceof Double number) {
                numbers[slot] = number;
            } else {
                others[slot] = value != null ? value : new Unstored(schema.get(stored, schema.fieldAt(slot)));
            }
        }
    }

    private boolean outweighsStored(int slot, String text) {
        int weight = text.length() / Limits.CHARACTERS_PER_VALUE;
        return weight > 0
                && !(stored.get(schema.fieldAt(slot)) instanceof String old
                        && old.length() / Limits.CHARACTERS_PER_VALUE >= weight);
    }
}
