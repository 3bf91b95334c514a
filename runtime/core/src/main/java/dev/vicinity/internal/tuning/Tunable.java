package dev.vicinity.internal.tuning;

import dev.vicinity.info.Config;
import dev.vicinity.internal.residency.LayerRule;
import dev.vicinity.internal.residency.WorldRule;
import dev.vicinity.internal.stream.config.Configuration;
import dev.vicinity.internal.stream.source.LiveSource;
import dev.vicinity.option.Settings;
import dev.vicinity.option.Tuning;
import dev.vicinity.option.Tuning.Knob;
import dev.vicinity.option.Tuning.Scope;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Table;

/**
 * The world's rule, its budgets, a layer or a source, as far as a tuning can change it.
 *
 * @param <S> the type of its settings
 */
interface Tunable<S> {
    /** Those that it names, under the names that a tuning has for them. */
    Table numbers();

    /** What its settings would be with exactly these numbers, which are refused if they contradict each other. */
    S with(Table numbers);

    void set(S settings);

    /** The knob of one of its numbers. */
    Knob knob(String field);

    record OfWorld(Configuration configuration) implements Tunable<WorldRule> {
        @Override
        public Table numbers() {
            WorldRule rule = configuration.world();
            return Table.EMPTY
                    .with("loadRadius", rule.radii().load())
                    .with("unloadRadius", rule.radii().unload())
                    .with("unloadFactor", rule.unloadFactor())
                    .with("proxyRadius", rule.proxyPin())
                    .with("proxyUnloadRadius", rule.proxyUnloadPin())
                    .with("activateRadius", rule.activation().load())
                    .with("deactivateRadius", rule.activation().unload())
                    .with("cooldown", rule.cooldown() == 0 ? null : rule.cooldown());
        }

        @Override
        public WorldRule with(Table numbers) {
            Retuning retuning = exactly(Scope.WORLD, "", numbers);
            WorldRule rule = configuration.world();
            return retuning.pins(retuning.unpinnedWorld(rule), rule, pin -> 0);
        }

        @Override
        public void set(WorldRule rule) {
            configuration.setWorld(rule);
        }

        @Override
        public Knob knob(String field) {
            return Knob.world(field);
        }
    }

    record OfBudgets(Configuration configuration) implements Tunable<Settings> {
        @Override
        public Table numbers() {
            Config config = configuration.config();
            return Table.EMPTY
                    .with("budget", (double) config.budget())
                    .with("budgetMs", config.budgetMs())
                    .with("memoryLimit", (double) config.memoryLimit())
                    .with("uploadBytes", (double) config.uploadBytes());
        }

        /** A budget is always named, so one that is left out stays as it is. */
        @Override
        public Settings with(Table numbers) {
            Settings budgets = new Settings();
            if (numbers.get("budget") instanceof Double entities) {
                budgets.budget(entities.longValue());
            }
            if (numbers.get("budgetMs") instanceof Double milliseconds) {
                budgets.budgetMs(milliseconds);
            }
            if (numbers.get("memoryLimit") instanceof Double bytes) {
                budgets.memoryLimit(Limits.bytes(bytes, "memoryLimit"));
            }
            if (numbers.get("uploadBytes") instanceof Double bytes) {
                budgets.uploadBytes(Limits.bytes(bytes, "uploadBytes"));
            }
            return budgets;
        }

        @Override
        public void set(Settings budgets) {
            configuration.configure(budgets);
        }

        @Override
        public Knob knob(String field) {
            return Knob.world(field);
        }
    }

    record OfLayer(Configuration configuration, String name) implements Tunable<LayerRule> {
        @Override
        public Table numbers() {
            LayerRule rule = configuration.rule(name);
            return numbersOf(
                    Scope.LAYER,
                    rule.further()
                            .with("loadRadius", rule.radii().load())
                            .with("unloadRadius", rule.radii().unload())
                            .with(
                                    "zoomMin",
                                    rule.zoom() == null ? null : rule.zoom().min())
                            .with(
                                    "zoomMax",
                                    rule.zoom() == null ? null : rule.zoom().max()));
        }

        @Override
        public LayerRule with(Table numbers) {
            return exactly(Scope.LAYER, name, numbers).layer(name, configuration.rule(name));
        }

        @Override
        public void set(LayerRule rule) {
            configuration.adjustLayer(name, rule);
        }

        @Override
        public Knob knob(String field) {
            return Knob.layer(name, field);
        }
    }

    record OfSource(LiveSource source) implements Tunable<Table> {
        @Override
        public Table numbers() {
            return numbersOf(Scope.SOURCE, source.fields());
        }

        @Override
        public Table with(Table numbers) {
            return exactly(Scope.SOURCE, source.name(), numbers).source(source.name(), source.fields());
        }

        @Override
        public void set(Table fields) {
            source.tune(fields);
        }

        @Override
        public Knob knob(String field) {
            return Knob.source(source.name(), field);
        }
    }

    private static Table numbersOf(Scope scope, Table fields) {
        Table numbers = Table.EMPTY;
        for (String field : scope.fields()) {
            numbers = numbers.with(field, fields.get(field));
        }
        return numbers;
    }

    private static Retuning exactly(Scope scope, String name, Table numbers) {
        Tuning tuning = Tuning.EMPTY;
        for (String field : scope.fields()) {
            Knob knob = new Knob(scope, name, field);
            if (numbers.get(field) instanceof Double number) {
                tuning = tuning.with(knob, number);
            } else if (knob.canBeHandedBack()) {
                tuning = tuning.inheriting(knob);
            }
        }
        return new Retuning(tuning);
    }
}
