package dev.vicinity.rows;

import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import dev.vicinity.ComponentType;
import dev.vicinity.Entities;
import dev.vicinity.Entity;
import dev.vicinity.Kit;
import dev.vicinity.Streaming;
import dev.vicinity.StreamingPoint;
import dev.vicinity.Vicinity;
import dev.vicinity.ground.Ground;
import dev.vicinity.ground.RayHit;
import dev.vicinity.info.CellEvent;
import dev.vicinity.info.Finding;
import dev.vicinity.info.Stats;
import dev.vicinity.option.CellQuery;
import dev.vicinity.option.Filing;
import dev.vicinity.option.GeneratorOptions;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.LayerState;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** A seeded game that calls only the public API, and notes all that it is told. */
final class Program implements AutoCloseable {
    private static final int GROUPS = 150;
    private static final double PERIOD = 384;
    private static final AssetManager ASSETS = new DesktopAssetManager(true);

    static {
        ASSETS.registerLocator("/", Kit.class);
    }

    final Vicinity world = new Vicinity(ASSETS);

    private final Streaming streaming = world.streaming();
    private final Entities entities = world.entities();
    private final Ground ground = Ground.of(world);
    private final Random dice;
    private final Town town;
    private final Path folder;
    private final StreamingPoint source;
    private final Entity camera;
    private final List<String> told = new ArrayList<>();

    /** The manual gives no order to the hooks of different groups. */
    private final List<String> hooks = new ArrayList<>();

    /** Some that have stood, and may be gone. */
    private final List<Entity> met = new ArrayList<>();

    private boolean hasSaved;

    Program(long seed, Path folder) {
        this.folder = folder;
        dice = new Random(new SplittableRandom(seed).nextLong());
        town = new Town(dice);
        Settings settings = new Settings()
                .cellSize(32)
                .gridOrigin((int) (seed % 3) * 11.5, (int) (seed % 3) * -40)
                .budget(100_000);
        streaming.configure(seed % 4 == 1 ? settings.wrap(PERIOD, PERIOD) : settings);
        entities.define(new ComponentType(Town.SCRIPT, Table.EMPTY)
                .onStart(self -> hooks.add("start " + self.entity()
                        + entities.findAll(self.entity().name()).contains(self.entity())))
                .onActivate(self -> hooks.add("activate " + self.entity()))
                .onDeactivate(self -> hooks.add("deactivate " + self.entity()))
                .onBecameInvisible(self -> hooks.add("hide " + self.entity()))
                .onStop((self, reason) -> hooks.add("stop " + self.entity() + reason)));
        for (CellEvent.Kind kind : CellEvent.Kind.values()) {
            streaming.on(kind, event -> hooks.add(event.toString()));
        }
        if (seed % 4 == 2) {
            ground.terrain().setDrawn(false);
            entities.spawn(EntityRecord.named("Ground")
                    .withComponent(
                            "TerrainStream", Table.of("size", 0, "tileSize", 64, "resolution", 5, "budgetMs", 1e6)));
            setHeights();
        }

        camera = entities.spawn(EntityRecord.named("camera").at(0, 5, 0).withComponent("Camera", Table.EMPTY));
        source = streaming.addSource(new Vector3d(), new Radii(50.0, 60.0));
        streaming.add(town.groups(GROUPS), new Filing().layer("a"));
        streaming.add(town.groups(GROUPS / 3), new Filing().layer("b"));
    }

    /** Makes a few calls, lets streaming catch up, and returns what it was told meanwhile. */
    List<String> playOneTurn() {
        told.clear();
        for (int calls = 1 + dice.nextInt(6); calls > 0; calls--) {
            try {
                List<Entity> standing = new ArrayList<>(entities.findAll("*"));
                standing.remove(entities.find("Ground"));
                standing.remove(camera);
                standing.removeAll(entities.findAll("proxy*"));
                if (standing.isEmpty() || town.oneIn(4)) {
                    changeTheWorld();
                } else {
                    met.add(town.pick(standing));
                    callOn(met.get(met.size() - 1), town.pick(standing));
                }
            } catch (InputException | IllegalStateException refused) {
                told.add(refused.getMessage().replace(folder.toString(), ""));
            }
        }
        streaming.flush();
        world.step(1.0 / 60);
        Stats stats = streaming.stats();
        tell(
                "stats",
                List.of(
                        stats.cells(),
                        stats.cellsResident(),
                        stats.groups(),
                        stats.groupsResident(),
                        stats.entitiesTotal(),
                        stats.entitiesResident(),
                        stats.entitiesActive(),
                        stats.bytesStored(),
                        stats.bytesResident(),
                        // Under a memory limit, what lands only to be cut depends on how loads and releases take turns.
                        stats.spawned() - stats.released(),
                        stats.failed()));
        hooks.stream().sorted().forEach(told::add);
        hooks.clear();
        return told;
    }

    @Override
    public void close() {
        world.close();
    }

    private void generate() {
        long seed = dice.nextLong();
        streaming.generate(
                "wild",
                cell -> {
                    Random own = new Random(seed + Math.round(1000 * cell.minX() + cell.minZ()));
                    return new Town(own)
                            .groups(4).stream()
                                    .map(record ->
                                            record.at(cell.minX() + own.nextInt(20), 0, cell.minZ() + own.nextInt(20)))
                                    .toList();
                },
                new GeneratorOptions().area(0, 0, 96, 96));
    }

    private void callOn(Entity entity, Entity other) {
        int choice = dice.nextInt(26);
        tell("call " + choice + " on", entity.id());
        switch (choice) {
            case 0 -> entity.destroy();
            case 1 -> entity.setPosition(town.place());
            case 2 -> entity.setScale(new Vector3d(1, 2, town.oneIn(2) ? -1 : 1));
            case 3 -> entity.setName(town.name());
            case 4 -> entity.setAttribute("hp", town.oneIn(2) ? other : 9);
            case 5 -> entity.setParent(town.oneIn(3) ? null : other);
            case 6 -> entities.spawn(town.groups(1).get(0), entity, false);
            case 7 -> tell("removed", entity.removeComponent(town.pick(List.of("Model", "Collider", Town.SCRIPT))));
            case 8 ->
                entity.addComponent(town.pick(List.of("Collider", "Cullable", "Cullable", Town.SCRIPT)), Table.EMPTY);
            case 9 ->
                Optional.ofNullable(entity.component("Model"))
                        .ifPresent(model -> model.set("color", town.pick(Town.COLOURS)));
            case 10 -> tell("node", entity.spatial().getName());
            case 11 -> tell("detached", streaming.detach(List.of(entity)));
            case 12 -> tell("captured", streaming.capture(List.of(entity), new Filing().layer(anyLayer())));
            case 13 -> tell("removed", streaming.remove(town.pick(met).id()));
            case 14 -> streaming.edit(town.pick(met), edited -> edited.setAttribute("hp", 7));
            case 15 -> tell("explained", streaming.explain(town.pick(met).id()));
            case 16 -> tell("located", streaming.locate(town.pick(met).id()));
            case 17 ->
                tell("children", entity.children().stream().map(Entity::id).toList());
            case 18 ->
                tell("found", Optional.ofNullable(entities.find(town.name())).map(Entity::id));
            case 19 ->
                tell(
                        "found",
                        entities.findAll(town.name() + town.pick(List.of("", "*", "?"))).stream()
                                .map(Entity::id)
                                .toList());
            case 20, 21, 22 -> castRay(town.oneIn(2) ? town.place() : entity.worldPosition());
            case 23 -> entity.setReplicated(town.oneIn(2));
            default -> describe(town.pick(met));
        }
    }

    private void changeTheWorld() {
        int choice = dice.nextInt(32);
        tell("change", choice);
        switch (choice) {
            case 0 -> streaming.add(town.groups(1 + dice.nextInt(60)), new Filing().layer(anyLayer()));
            case 1 -> streaming.configure(new Settings().activateRadius(dice.nextInt(3) * 15));
            case 2 ->
                streaming.setLayer(
                        anyLayer(),
                        new LayerSettings()
                                .state(town.oneIn(2) ? LayerState.ACTIVATED : town.pick(List.of(LayerState.values()))));
            case 3 -> streaming.swapLayers("a", "b");
            case 4 -> streaming.swapLayers("b", "a");
            case 5 -> world.origin().moveTo(town.place().mul(town.oneIn(3) ? 200 : 5));
            case 6 -> {
                streaming.save(folder.resolve("save"));
                hasSaved = true;
            }
            case 7 -> tell("restored", hasSaved ? streaming.restore(folder.resolve("save")) : null);
            case 8 -> bake();
            case 9 -> {
                streaming.clear("b");
                streaming.add(town.groups(GROUPS / 3), new Filing().layer("b"));
            }
            case 10 ->
                streaming.setLayer(
                        anyLayer(), new LayerSettings().level(dice.nextInt(2)).contentBounds(town.oneIn(2)));
            case 11 ->
                tell(
                        "findings",
                        streaming.diagnose().stream().map(Finding::code).toList());
            case 12 ->
                tell("art", world.art().heaviestCells(5) + " " + world.art().bytesInUse());
            case 13 -> tell("cells", streaming.cells(new CellQuery()));
            case 14 -> setHeights();
            case 15 -> camera.setRotation(new Quaterniond().rotationY(dice.nextInt(7)));
            case 16 -> tell("derived", streaming.deriveProxies(new ProxyOptions().layer(anyLayer())));
            case 17 -> streaming.configure(new Settings().cellSize(town.pick(List.of(24.0, 32.0, 48.0))));
            case 18 -> streaming.setLayer(anyLayer(), new LayerSettings().cellHeight(dice.nextInt(2) * 2));
            case 19 ->
                streaming.configure(new Settings()
                        .memoryLimit(
                                town.oneIn(2)
                                        ? 0
                                        : world.art().bytesInUse()
                                                + streaming.stats().bytesResident() / 2));
            case 20 -> generate();
            default -> source.setPosition(town.place().mul(town.oneIn(5) ? 3 : 1));
        }
    }

    private void bake() {
        Path file = folder.resolve(dice.nextInt() + ".world");
        tell("baked", streaming.bake(file).contentHash());
        if (town.oneIn(2)) {
            streaming.clear();
            streaming.close();
            streaming.open(file);
            hasSaved = false;
        }
    }

    private void setHeights() {
        double slope = dice.nextDouble(0.05);
        if (entities.find("Ground") != null) {
            ground.terrain().setHeights((x, z) -> slope * x - 3);
        }
    }

    private void castRay(Vector3d through) {
        Vector3d along = town.oneIn(2) ? new Vector3d(0.01, 30, 0.02) : town.place();
        RayHit hit = ground.physics().raycast(through.add(along, new Vector3d()), through.sub(along, new Vector3d()));
        tell(
                "hit",
                hit == null
                        ? null
                        : hit.entity() + " after " + Math.round(hit.position().distance(through)));
    }

    private void describe(Entity entity) {
        tell("exists", entity.exists());
        tell(
                "is",
                Arrays.asList(
                        entity.name(),
                        entity.parent(),
                        entity.worldPosition(),
                        entity.rotation(),
                        entity.scale(),
                        entity.attributes(),
                        entity.componentSnapshot(),
                        entity.isActive(),
                        entity.isVisible()));
    }

    private String anyLayer() {
        return town.oneIn(2) ? "a" : "b";
    }

    private void tell(String what, Object answer) {
        told.add(what + " " + answer);
    }
}
