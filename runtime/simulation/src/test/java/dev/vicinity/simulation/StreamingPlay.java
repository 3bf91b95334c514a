package dev.vicinity.simulation;

import dev.vicinity.Entity;
import dev.vicinity.Streaming;
import dev.vicinity.StreamingPoint;
import dev.vicinity.info.LayerInfo;
import dev.vicinity.info.Stats;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.LayerState;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.option.Settings;
import dev.vicinity.option.Tuning;
import dev.vicinity.option.Zoom;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.joml.Quaterniond;

/** Random changes to how a game streams. None of them changes what exists. */
final class StreamingPlay {
    static final int MOST_LEVELS = 3;

    /** The refusals that the manual lists for these calls. */
    private static final Pattern DOCUMENTED_REFUSAL = Pattern.compile(
            "authored proxies|world file|same level|that it is under|levels of proxies|generated cells");

    private record Action(String name, Runnable run) {}

    private final Game game;
    private final List<Action> actions = new ArrayList<>();

    StreamingPlay(Game game) {
        this.game = game;
        actions.add(new Action("budget", () -> configure(new Settings().budget(game.random.nextInt(1, 20)))));
        actions.add(new Action("diagnose", () -> streaming().diagnose()));
        with(Feature.ART, "art cache", () -> configure(new Settings().artCache(10_000L * dice(4) * dice(4))));
        with(Feature.MEMORY_LIMIT, "memory limit", this::limitMemory);
        with(Feature.PROXIES, "derive proxies", this::deriveProxies);
        with(Feature.PROXIES, "author a proxy", this::authorProxy);
        with(Feature.PROXIES, "harm a proxy", this::harmProxy);
        with(Feature.ACTIVATION, "activation", () -> configure(new Settings().activateRadius(dice(3) * 12)));
        with(
                Feature.ACTIVATION,
                "a layer's activation",
                () -> set(anyLayer(), new LayerSettings().activateRadius(dice(2) * 15)));
        with(Feature.COOLDOWN, "cooldown", () -> configure(new Settings().cooldown(dice(2) * 0.35)));
        with(
                Feature.PAUSES,
                "pause",
                () -> configure(new Settings().loading(dice(4) > 0).unloading(dice(4) > 0)));
        with(Feature.LAYER_STATES, "state", this::changeState);
        with(Feature.LAYER_KINDS, "kind", this::changeKind);
        with(Feature.GRIDS, "grid", this::changeGrid);
        with(Feature.SOURCE_KINDS, "source", this::changeSource);
        with(Feature.TUNING, "tuning", this::tune);
        with(Feature.CULLING, "turn", () -> game.run.camera.setRotation(new Quaterniond().rotationY(dice(7))));
    }

    /** A layer with all its kinds and states taken off. */
    static LayerSettings plain() {
        return noKind().state(LayerState.ACTIVATED)
                .parent(null)
                .activateRadius(0)
                .loadRadius(0)
                .unloadRadius(0);
    }

    void act() {
        Action action = game.pick(actions);
        game.did(action.name());
        try {
            action.run().run();
        } catch (InputException refused) {
            Check.that(DOCUMENTED_REFUSAL.matcher(refused.getMessage()).find(), "the refusal is documented", refused);
        }
    }

    void moveSources() {
        // Now and then all leave, so that an open world lets go of its manifest.
        boolean leave = game.oneIn(40);
        for (StreamingPoint source : game.run.sources) {
            source.setPosition(
                    leave
                            ? game.offset(4000)
                            : game.oneIn(12)
                                    ? game.anywhere()
                                    : source.position().add(game.offset(14)));
        }
        if (game.run.camera != null) {
            game.run.camera.setPosition(game.run.sources.get(0).position());
        }
    }

    /** Mostly to a share of what is in use, so that it binds. */
    void limitMemory() {
        Stats stats = streaming().stats();
        long bytes = game.oneIn(5) ? dice(2) : (stats.bytesResident() + stats.bytesArt()) * (3 + dice(10)) / 10;
        game.did("  " + bytes);
        configure(new Settings().memoryLimit(bytes));
    }

    private void deriveProxies() {
        ProxyOptions options = new ProxyOptions().layer(anyLayer()).overwrite(game.random.nextBoolean());
        game.damagedProxy = true;
        streaming()
                .deriveProxies(
                        game.has(Feature.PROXY_LEVELS)
                                ? options.granularity(ProxyOptions.Granularity.MERGED)
                                        .levels(1 + dice(MOST_LEVELS))
                                : options.granularity(game.pick(List.of(ProxyOptions.Granularity.values()))));
    }

    private void authorProxy() {
        String layer = game.pick(Game.LAYERS);
        EntityRecord part = EntityRecord.named("proxy").withModel("@builtin::meshes.rock");
        streaming()
                .setProxy(
                        streaming().cellAt(game.anywhere(), layer),
                        game.oneIn(6) ? List.of() : List.of(part.withChildren(List.of(part))),
                        layer);
    }

    private void harmProxy() {
        List<Entity> parts = game.run.entities.findAll("proxy");
        if (!parts.isEmpty()) {
            game.damagedProxy = true;
            game.pick(parts).destroy();
        }
    }

    private void changeState() {
        String layer = game.pick(Game.LAYERS);
        switch (dice(6)) {
            case 0 -> set("b", new LayerSettings().parent(game.oneIn(2) ? "a" : null));
            case 1 -> {
                streaming().swapLayers(layer, layer.equals("a") ? "b" : "a");
                game.swapping = true;
            }
            case 2, 3 -> set(layer, new LayerSettings().state(LayerState.ACTIVATED));
            default -> set(layer, new LayerSettings().state(game.pick(List.of(LayerState.values()))));
        }
    }

    private void changeKind() {
        set(
                anyLayer(),
                switch (dice(5)) {
                    case 0 -> noKind().persistent(true);
                    case 1 -> noKind().minRadius(dice(25));
                    case 2 -> noKind().zoom(new Zoom(1.0, null));
                    default -> noKind();
                });
    }

    private void changeGrid() {
        if (game.oneIn(4) && !game.has(Feature.GENERATOR)) {
            streaming().proxies().stream()
                    .filter(proxy -> !proxy.derived())
                    .forEach(proxy -> streaming().setProxy(proxy.key(), List.of(), proxy.layer()));
            // The model knows where a map that wraps begins only if that stays.
            configure(
                    game.oneIn(2) || game.has(Feature.WRAP)
                            ? new Settings().cellSize(game.pick(List.of(24.0, 32.0, 50.0)))
                            : new Settings().gridOrigin(dice(3) * 10.5, dice(3) * -70));
            return;
        }
        LayerSettings grid =
                new LayerSettings().level(dice(2)).cellHeight(dice(2) * 20).contentBounds(game.oneIn(2));
        String layer = anyLayer();
        (game.oneIn(2) || layer.equals(Wilderness.LAYER) ? Game.LAYERS : List.of(layer))
                .forEach(each -> set(each, grid));
    }

    private void changeSource() {
        if (game.oneIn(2)) {
            game.run.excluder.setPosition(game.anywhere()).setEnabled(!game.oneIn(3));
        } else {
            game.pick(game.run.sources).set("lookAhead", dice(3) * 0.2).set("priority", dice(3));
        }
    }

    private void tune() {
        Tuning.Knob knob = game.oneIn(2)
                ? Tuning.Knob.layer(anyLayer(), "loadRadius")
                : Tuning.Knob.source(game.pick(game.run.sources).name(), "loadRadius");
        streaming().applyTuning(Tuning.EMPTY.with(knob, 30 + dice(60)));
    }

    private String anyLayer() {
        return game.pick(streaming().layers().stream()
                .map(LayerInfo::name)
                .filter(name -> !name.equals(Clearings.LAYER))
                .toList());
    }

    static LayerSettings noKind() {
        return new LayerSettings().persistent(false).minRadius(0).zoom(null);
    }

    private void with(Feature feature, String name, Runnable action) {
        if (game.has(feature)) {
            actions.add(new Action(name, action));
        }
    }

    private void set(String layer, LayerSettings settings) {
        game.did("  " + layer + " " + settings.named());
        streaming().setLayer(layer, settings);
    }

    private void configure(Settings settings) {
        streaming().configure(settings);
    }

    private Streaming streaming() {
        return game.run.streaming;
    }

    private int dice(int sides) {
        return game.random.nextInt(sides);
    }
}
