package dev.vicinity;

import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a save holds besides the store's changes. */
public final class SaveOptions {
    @Nullable
    Table data;

    List<Entity> included = List.of();

    /** No data, and no included entity. */
    public SaveOptions() {}

    /** The game's own data, which a restore returns. */
    public SaveOptions data(Table data) {
        try {
            this.data = (Table) Values.of(data);
        } catch (InputException e) {
            throw e.in("data");
        }
        return this;
    }

    /** Ordinary entities to save with their descendants, such as the player. Each takes over its namesake on restore. */
    public SaveOptions include(Collection<Entity> entities) {
        included = List.copyOf(entities);
        return this;
    }
}
