package dev.vicinity.internal.stream.config;

import dev.vicinity.info.Config;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.entity.EntityListener;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.stream.port.Phase;
import dev.vicinity.internal.stream.port.Step;
import dev.vicinity.internal.stream.source.LiveSource;
import dev.vicinity.internal.stream.source.Sources;
import dev.vicinity.option.Settings;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies to the whole world the {@code cellSize} and {@code budget} that a source names. */
public final class SourceSettings implements Phase<Step>, EntityListener {
    private static final List<String> WORLD_WIDE = List.of("cellSize", "budget");

    private final Sources sources;
    private final Configuration configuration;

    /** Sources that landed in the middle of a step, whose settings wait for the next. */
    private final Deque<LiveEntity> landed = new ArrayDeque<>();

    public SourceSettings(Sources sources, Configuration configuration) {
        this.sources = sources;
        this.configuration = configuration;
    }

    @Override
    public void checkFields(@Nullable LiveEntity entity, String type, Table given) {
        if (entity != null
                && type.equals(Builtin.SOURCE)
                && "frustum".equals(given.get("shape"))
                && entity.fields(Builtin.CAMERA) == null) {
            throw LiveSource.needsCamera();
        }
        if (!type.equals(Builtin.SOURCE) || WORLD_WIDE.stream().allMatch(name -> given.get(name) == null)) {
            return;
        }
        Settings settings = new Settings();
        if (given.get("cellSize") instanceof Double cellSize) {
            settings.cellSize(cellSize);
        }
        if (given.get("budget") instanceof Double budget) {
            settings.budget(budget.longValue());
        }
        Config before = configuration.config();
        configuration.configure(settings);
        warnOfRival(entity, "cellSize", given, before.cellSize());
        warnOfRival(entity, "budget", given, (double) before.budget());
    }

    @Override
    public void shown(LiveEntity entity) {
        if (entity.isSource() && entity.owner != null) {
            landed.add(entity);
        }
    }

    @Override
    public boolean hasWork() {
        return !landed.isEmpty();
    }

    @Override
    public void run(Step step) {
        while (!landed.isEmpty()) {
            LiveEntity entity = landed.remove();
            Table fields = entity.fields(Builtin.SOURCE);
            try {
                if (fields != null && !entity.isGone()) {
                    checkFields(entity, Builtin.SOURCE, fields);
                }
            } catch (InputException | StoreException e) {
                Log.warn("the settings of the source " + Values.describe(entity.name()) + " are ignored: "
                        + e.getMessage());
            }
        }
    }

    private void warnOfRival(@Nullable LiveEntity entity, String setting, Table given, double effective) {
        if (!(given.get(setting) instanceof Double value) || value == effective) {
            return;
        }
        for (LiveSource source : sources.all()) {
            Table fields =
                    source.entity == null || source.entity == entity ? null : source.entity.fields(Builtin.SOURCE);
            if (fields != null && fields.get(setting) instanceof Double other && !other.equals(value)) {
                Log.warn(setting + " is world-wide: " + Values.describe(value) + " replaces the "
                        + Values.describe(other) + " that the source " + Values.describe(source.name()) + " names");
                return;
            }
        }
    }
}
