package dev.vicinity.simulation;

import dev.vicinity.Entity;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.option.PulledSource;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import dev.vicinity.option.Store;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/** Starts a run. No two runs make the same things in the same order, so none hands out the same ids. */
final class Script {
    static final int CELL_SIZE = 32;

    private static final int PROPS = 2;

    private final Game game;

    Script(Game game) {
        this.game = game;
    }

    /** {@code inCallbacks} is what the run's hooks and events go on to do. */
    void start(Consumer<Entity> inCallbacks, int groups) {
        game.run = new Run(game.has(Feature.REAL_MACHINE), game.faults, game.folder);
        game.expected = new Expected();
        game.run.hooks = new HookWatch(game.run, inCallbacks);
        Alarms.defineIn(game);
        Couriers.defineIn(game);
        configure();
        if (game.has(Feature.CAPTURED)) {
            CapturedPlay.addSpace(game.run);
        }
        List<Runnable> parts = new ArrayList<>(List.of(this::addSources, () -> addContent(groups)));
        for (int i = game.random.nextInt(12); i > 0; i--) {
            parts.add(() -> EntityPlay.spawn(game, game.spawnable(game.anywhere()), null));
        }
        for (int i = 0; i < PROPS; i++) {
            String tag = "prop" + i;
            parts.add(() -> spawn(Game.tagged(tag, tag, game.anywhere()), Thing.Kind.SCRIPTED));
        }
        addIf(parts, Feature.PLAYER, this::spawnPlayer);
        addIf(parts, Feature.NAVIGATION, () -> Roofs.turnOn(game.run));
        addIf(parts, Feature.TERRAIN, this::spawnTerrain);
        addIf(
                parts,
                Feature.CULLING,
                () -> game.run.camera =
                        game.run.entities.spawn(EntityRecord.named("camera").withComponent("Camera", Table.EMPTY)));
        addIf(parts, Feature.MOVING_ORIGIN, () -> game.run.world.origin().followFirstSource());
        Collections.shuffle(parts, game.random);
        parts.forEach(Runnable::run);
    }

    /** Into an empty store. */
    void addContent(int groups) {
        if (game.world != null) {
            game.run.streaming.open(game.world.path());
            game.expected.stamps.clear();
            game.expected.stamps.addAll(game.world.content().stamps);
            game.world.content().copy(thing -> true).all().forEach(game.expected::add);
        } else {
            for (int i = 0; i < groups; i++) {
                new EntityPlay(game).add();
            }
            for (int i = 0; game.has(Feature.CAPTURED) && i < groups / 5; i++) {
                new CapturedPlay(game).capture();
            }
            if (game.has(Feature.BODIES)) {
                Bodies.add(game);
            }
            if (game.wilderness != null) {
                game.wilderness.expectIn(game.expected);
            }
            if (game.has(Feature.PROXIES)) {
                game.run.streaming.deriveProxies(new ProxyOptions());
            }
        }
        if (game.wilderness != null) {
            game.wilderness.generateIn(game.run);
        }
        if (game.has(Feature.AVOIDING)) {
            Clearings.scatterIn(game);
        }
    }

    private void configure() {
        Settings settings = new Settings()
                .cellSize(CELL_SIZE)
                .gridOrigin(game.gridOrigin().x, game.gridOrigin().z)
                .budget(game.random.nextInt(1, 20))
                .store(Store.VFS);
        if (game.has(Feature.WRAP)) {
            settings = settings.wrap(Game.PERIOD, Game.PERIOD);
            game.run.wraps = true;
        }
        game.run.streaming.configure(game.has(Feature.PINNED_FAR_FIELD) ? settings.proxyRadius(1e5) : settings);
        Game.LAYERS.forEach(layer -> game.run.streaming.setLayer(layer, new LayerSettings()));
    }

    private void addSources() {
        Run run = game.run;
        for (String name : List.of("first", "second")) {
            run.sources.add(run.streaming
                    .addSource(game.anywhere(), new Radii(40.0, 60.0))
                    .setName(name));
        }
        if (game.has(Feature.SOURCE_KINDS)) {
            run.excluder = run.streaming.addSource(game.anywhere(), Table.of("mode", "exclude", "loadRadius", 20));
            Table fields = Table.of("loadRadius", 25, "layers", List.of("b"));
            run.streaming.addSourceProvider(() -> List.of(
                    new PulledSource("provided", run.sources.get(0).position().negate(), fields)));
        }
    }

    private void spawnPlayer() {
        EntityRecord player = Game.tagged("Player", "Player", game.anywhere());
        Table source = Table.of("loadRadius", 30);
        if (game.has(Feature.SOURCE_KINDS) && game.seed % 2 == 0) {
            player = player.withComponent("Camera", Table.of("enabled", false));
            source = source.with("shape", "frustum").with("nearRadius", 10);
        }
        spawn(player.withComponent("StreamingSource", source), Thing.Kind.PLAYER).hasSource = true;
    }

    private void spawnTerrain() {
        Run run = game.run;
        // The tiles' time is read from the real clock, which must not decide anything.
        Table fields = Table.of("size", 0, "tileSize", 64, "resolution", 5, "budgetMs", 1e6);
        run.terrain = run.entities.spawn(EntityRecord.named("Ground").withComponent("TerrainStream", fields));
        run.ground.terrain().setHeights((x, z) -> {
            if (x % 64 == 32 && z % 64 == 32 && run.isBuildingTile()) {
                game.faults.inCallback("tile");
            }
            return 4 * StrictMath.sin(x / 40) * StrictMath.cos(z / 50);
        });
    }

    private Thing spawn(EntityRecord record, Thing.Kind kind) {
        Thing thing = EntityPlay.spawn(game, record, null);
        thing.kind = kind;
        return thing;
    }

    private void addIf(List<Runnable> parts, Feature feature, Runnable part) {
        if (game.has(feature)) {
            parts.add(part);
        }
    }
}
