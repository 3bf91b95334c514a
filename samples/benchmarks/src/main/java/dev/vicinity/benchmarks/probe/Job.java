package dev.vicinity.benchmarks.probe;

import com.google.gson.Gson;
import dev.vicinity.benchmarks.content.Land;
import dev.vicinity.benchmarks.crowd.AgendaProbe;
import dev.vicinity.benchmarks.crowd.AgentsProbe;
import dev.vicinity.benchmarks.crowd.CrowdProbes;
import dev.vicinity.benchmarks.crowd.LightsProbe;
import dev.vicinity.benchmarks.editor.DragProbes;
import dev.vicinity.benchmarks.editor.MapProbes;
import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.meter.Scale;
import dev.vicinity.benchmarks.navigation.MeshProbes;
import dev.vicinity.benchmarks.network.ByteProbe;
import dev.vicinity.benchmarks.network.FleetProbe;
import dev.vicinity.benchmarks.network.ShardProbe;
import dev.vicinity.benchmarks.network.TickProbes;
import dev.vicinity.benchmarks.way.Way;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** One probe of one way over one land. A probe that compares sizes also uses the small land of the scale. */
public record Job(
        Probe probe,
        Way.Kind way,
        Land land,
        Scale scale,
        String directory,
        @Nullable String earlierJar) {
    /** Minie logs each body that it makes, which no way should be charged for. */
    private static final Logger MINIE = Logger.getLogger("com.jme3.bullet");

    /** What can be measured. */
    public enum Probe {
        BUILD,
        COMPARISON,
        HITCH,
        FLOOD,
        STANDING,
        WHOLE_LAND,
        DRAWS,
        SOURCES,
        IDLE,
        CROSSING,
        SIZES,
        SAVES,
        RESTORES,
        PREFABS,
        REBAKES,
        KEYS,
        PANEL,
        EDITOR_INDEX,
        EDITOR_OPEN,
        EDITOR_SAVE,
        EDITOR_FIND,
        EDITOR_DRAG,
        EDITOR_WINDOW,
        CULLING,
        QUERIES,
        PEOPLE,
        RELEASED,
        AGENDA,
        LIGHTS,
        AGENTS,
        POP_IN,
        ENDLESS,
        TILES,
        STAMPS,
        JOURNEY,
        JUMP,
        SOLID_JUMP,
        LAPS,
        REST,
        MESH_FLIGHT,
        MESH_MEMORY,
        MESH_PATHS,
        MESH_STORED,
        LEVELS,
        VALLEY,
        ART_FILES,
        ART_FLIGHT,
        ART_COUNT,
        ART_CARD,
        ART_UNDERFOOT,
        ART_UPLOADS,
        ART_LIMIT,
        ART_BAKE,
        TICKS,
        SPREAD,
        CHECKPOINTS,
        BYTES,
        SHARDS,
        FLEET,
        SCRIPT,
        START,
        HEADLESS_START;

        public boolean readsFiles() {
            return switch (this) {
                case BUILD,
                        REBAKES,
                        TILES,
                        STAMPS,
                        JOURNEY,
                        SOLID_JUMP,
                        LAPS,
                        REST,
                        LEVELS,
                        VALLEY,
                        CULLING,
                        POP_IN,
                        ENDLESS -> false;
                case QUERIES, MESH_FLIGHT, MESH_MEMORY, MESH_PATHS, MESH_STORED -> false;
                case PEOPLE, RELEASED, AGENDA, LIGHTS, AGENTS -> false;
                case ART_FILES, ART_FLIGHT, ART_COUNT, ART_CARD, ART_UNDERFOOT, ART_UPLOADS, ART_LIMIT, ART_BAKE ->
                    false;
                case SCRIPT, START, HEADLESS_START, KEYS, PREFABS, FLEET -> false;
                case EDITOR_INDEX, EDITOR_OPEN, EDITOR_SAVE, EDITOR_FIND, EDITOR_DRAG, EDITOR_WINDOW -> false;
                default -> true;
            };
        }

        /** Whether it runs with {@code System.gc()} turned off, so that nothing can lean on it. */
        public boolean forbidsCollections() {
            return this == ART_FLIGHT || this == ART_CARD || this == ART_UNDERFOOT || this == ART_BAKE;
        }

        /** Whether it opens the j3o way beside Vicinity. */
        public boolean comparesWays() {
            return this == COMPARISON || this == DRAWS;
        }

        public boolean comparesSizes() {
            return this == SIZES || this == SAVES || this == RESTORES || this == PANEL || this == BYTES;
        }
    }

    /** Reads a job from a JSON file, and replaces it with the figures. */
    public static void main(String[] arguments) throws IOException {
        Path file = Path.of(arguments[0]);
        Gson json = new Gson();
        Files.writeString(
                file,
                json.toJson(json.fromJson(Files.readString(file), Job.class).run()));
    }

    public Figures run() throws IOException {
        MINIE.setLevel(Level.WARNING);
        return switch (probe) {
            case BUILD -> BuildProbe.build(this);
            case COMPARISON -> ComparisonProbe.flights(this);
            case HITCH -> HitchProbe.flights(this);
            case FLOOD -> OverloadProbe.teleports(this);
            case STANDING -> StillProbes.footprint(this);
            case WHOLE_LAND -> StillProbes.wholeLand(this);
            case DRAWS -> DrawProbe.count(this);
            case SOURCES -> SourcesProbe.crowds(this);
            case IDLE -> StillProbes.idle(this);
            case CROSSING -> WorldSizeProbes.crossings(this);
            case SIZES -> WorldSizeProbes.flights(this);
            case SAVES -> WorldSizeProbes.saves(this);
            case RESTORES -> PatchProbe.restores(this);
            case PREFABS -> PrefabProbe.sizes(this);
            case REBAKES -> RebakeProbe.bakes(this);
            case KEYS -> KeyProbe.lookUps(this);
            case PANEL -> PanelProbe.frames(this);
            case EDITOR_INDEX -> MapProbes.indexing(land, folder());
            case EDITOR_OPEN -> MapProbes.openings(land, scale, folder());
            case EDITOR_SAVE -> MapProbes.saves(land, scale, folder());
            case EDITOR_FIND -> MapProbes.searches(land, scale, folder());
            case EDITOR_DRAG -> DragProbes.withoutWindow(scale, folder());
            case EDITOR_WINDOW -> DragProbes.inTheWindow(scale, folder());
            case QUERIES -> QueryProbe.queries(this);
            case CULLING -> CullingProbe.culling(this);
            case PEOPLE -> CrowdProbes.standing(scale);
            case LIGHTS -> LightsProbe.lights(scale);
            case AGENTS -> AgentsProbe.frames(scale, folder());
            case RELEASED -> CrowdProbes.released(scale);
            case AGENDA -> AgendaProbe.notDue(scale);
            case POP_IN -> PopInProbe.popIn();
            case ENDLESS -> GeneratorProbe.endless(this);
            case TILES -> TerrainProbes.tiles(this);
            case STAMPS -> TerrainProbes.stamps(this);
            case JOURNEY -> TerrainProbes.journey(this);
            case JUMP -> OriginJumpProbes.amongModels(this);
            case SOLID_JUMP -> OriginJumpProbes.amongColliders(this);
            case LAPS -> NativeMemoryProbe.nativeMemory(this);
            case REST -> StillProbes.onTerrain(this);
            case MESH_FLIGHT -> MeshProbes.flight(land, scale, folder());
            case MESH_MEMORY -> MeshProbes.memory(smallLand(), land, scale, folder());
            case MESH_PATHS -> MeshProbes.paths(land, scale, folder());
            case MESH_STORED -> MeshProbes.storedTiles(land, scale, folder());
            case LEVELS -> FarFieldProbes.levels(this);
            case VALLEY -> FarFieldProbes.valley(this);
            case ART_FILES -> ArtProbes.write(this);
            case ART_FLIGHT -> ArtProbes.flight(this);
            case ART_COUNT -> ArtProbes.count(this);
            case ART_CARD -> CardProbe.flight(this);
            case ART_UNDERFOOT -> ArtProbes.underfoot(this);
            case ART_UPLOADS -> BudgetProbes.uploads(this);
            case ART_LIMIT -> BudgetProbes.memory(this);
            case ART_BAKE -> ArtProbes.bake(this);
            case TICKS -> TickProbes.loads(land, scale, folder());
            case SPREAD -> TickProbes.spread(land, scale, folder());
            case CHECKPOINTS -> TickProbes.checkpoints(land, scale, folder());
            case BYTES -> ByteProbe.bytes(smallLand(), land, scale, folder());
            case SHARDS -> ShardProbe.twoServers(land, scale, folder());
            case FLEET -> FleetProbe.fleets(scale);
            case SCRIPT -> CommandProbes.updates(this);
            case START -> CommandProbes.windowStarts(this);
            case HEADLESS_START -> CommandProbes.headlessStarts(this);
        };
    }

    public Land smallLand() {
        return new Land(land.mix(), scale.small(), land.farField());
    }

    public Land mediumLand() {
        return new Land(land.mix(), scale.medium(), land.farField());
    }

    Path folder() {
        return Path.of(directory);
    }
}
