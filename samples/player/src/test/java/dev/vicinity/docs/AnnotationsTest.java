package dev.vicinity.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the bindings, the editor's annotations and the Lua reference to one another. */
class AnnotationsTest {
    /**
     * A row for each annotated class. Its fields come from a {@code Fields.Shape}, a handle's {@code PROPERTIES}, a
     * record, a built-in component or a table in one, a part of a tuning, or "-" for no list; then comes its heading in the reference.
     */
    private static final String CLASSES = """
            Vector          -                                Values
            Quaternion      -                                Values
            Record          Records.RECORD                   Values
            Override        Records.OVERRIDE                 Values
            SpawnRecord     Records.SPAWNED                  entity
            NearOptions     EntityModule.NEAR                entity
            Entity          EntityHandle.PROPERTIES          Handles
            Component       -                                component
            Builtin         -                                component
            Definition      ComponentModule.DEFINITION       component
            Components      components                       Built-in components
            Model           component:Model                  Built-in components
            Light           component:Light                  Built-in components
            Camera          component:Camera                 Built-in components
            Needs           component:Needs                  Built-in components
            StreamingSource component:StreamingSource        Built-in components
            Animator        component:Animator               Animation and particles
            PlayOptions     AnimatorMethods.PLAY             Animation and particles
            Sound           component:Sound                  Sound
            Particles       component:Particles              Animation and particles
            ModelBounds     ModelBounds                      Assets
            Mouse           State                            input
            Sun             ViewModule.SUN                   view
            Sky             ViewModule.SKY                   view
            WindowSize      Size                             view
            Filing          StreamingOptions.FILING          Content
            CaptureOptions  CaptureOptions.CAPTURE           Content
            CaptureRule     CaptureOptions.RULE              Content
            InLayer         StreamingOptions.LAYER           Content
            Added           Added                            Content
            Captured        Captured                         Content
            Location        Location                         Content
            SourceOptions   SourceHandle.OPTIONS             Sources
            Source          SourceHandle.PROPERTIES          Sources
            SourceInfo      SourceInfo                       Sources
            LayerSettings   StreamingOptions.LAYER_SETTINGS  Layers
            LayerInfo       LayerInfo                        Layers
            Zoom            Zoom                             Layers
            GenerateOptions Generators.GENERATE              Generators
            ScatterOptions  Generators.SCATTER               Generators
            Variant         Generators.VARIANT               Generators
            Mask            Generators.MASK                  Generators
            Area            Generators.AREA                  Generators
            Range           Generators.RANGE                 Generators
            Plot            Plot                             Generators
            ProxyOptions    StreamingOptions.PROXY           Proxies
            Derived         Derived                          Proxies
            ProxyInfo       ProxyInfo                        Proxies
            SaveOptions     StreamingOptions.SAVE            Files
            BakeOptions     StreamingOptions.BAKE            Files
            Baked           Baked                            Files
            Doubt           Doubt                            Files
            SaveInfo        SaveInfo                         Files
            PatchReport     PatchReport                      Files
            Conflict        Conflict                         Files
            CellQuery       StreamingOptions.CELL_QUERY      Stepping and watching
            CellInfo        CellInfo                         Stepping and watching
            CellEvent       CellEvent                        Stepping and watching
            Square          Square                           Stepping and watching
            Explanation     Explanation                      Asking why, and tuning
            ExplainedSource Source                           Asking why, and tuning
            Finding         Finding                          Asking why, and tuning
            Tuning          Tunings.SECTIONS                 Asking why, and tuning
            WorldTuning     tuning:world                     Asking why, and tuning
            LayerTuning     tuning:layers                    Asking why, and tuning
            SourceTuning    tuning:sources                   Asking why, and tuning
            Settings        StreamingOptions.SETTINGS        Settings
            Config          Config                           Settings
            GridOrigin      StreamingOptions.X_AND_Z         Settings
            GridOrigin      GridOrigin                       Settings
            Wrap            StreamingOptions.X_AND_Z         Settings
            Wrap            Wrap                             Settings
            Stats           Stats                            Stats
            Cullable        component:Cullable               culling
            TerrainStream   component:TerrainStream          terrain
            Noise           TerrainFields.NOISE              terrain
            Heightmap       TerrainFields.HEIGHTMAP          terrain
            TerrainStats    TerrainStats                     terrain
            FlattenOptions  -                                terrain
            RoadOptions     -                                terrain
            HoleOptions     -                                terrain
            StampHandle     -                                terrain
            Collider        component:Collider               physics
            RigidBody       component:RigidBody              physics
            Character       component:Character              physics
            Trigger         component:Trigger                physics
            RaycastOptions  GroundModule.RAYCAST             physics
            RayHit          RayHit                           physics
            NavSettings     NavigationModule.SETTINGS        nav
            NavAgent        component:NavAgent               nav
            NavStats        NavStats                         nav
            Peer            PeerHandles.PROPERTIES           net
            ShardEvent      -                                net
            ShardInfo       ShardInfo                        net
            NetStats        NetStats                         net
            """;

    private static final List<String> OTHER_WORDS = List.of(
            "local", "self", "false", "r", "g", "b", "a", "KeyInput", "KEY_", "reason", "other", "cell", "button");

    private static Bound bound;

    private final String reference = Page.read(Path.of("docs/lua-reference.md")).prose();

    @BeforeAll
    static void readTheBindings(@TempDir Path folder) throws Exception {
        bound = new Bound(folder, new Annotations(Annotations.text()).modules);
    }

    @Test
    void theThreeAgree() throws IOException {
        assertThat(differences(CLASSES, Annotations.text(), reference)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            function streaming.flush(; function streaming.flsh(; streaming.flush is in the bindings
            function vfs.read(; function vfs.load(; vfs.load is in the annotations, not the bindings
            function e.attribute.list(; function e.attribute.keys(; e.attribute.list is in the bindings
            ["@builtin::view"]; ["@builtin::window"]; modules: @builtin::view is in the bindings
            @field padding?; @field margin?; ProxyOptions: padding is in the bindings
            @field refused; @field denied; Captured: refused is in the bindings
            @field worldPosition; @field place; Entity: worldPosition is in the bindings
            @field fov?; @field zoom?; Camera: fov is in the bindings
            ["@builtin::systems.terrainSystem.package"]; ["@builtin::terrain"]; terrainSystem.package is in the bindings
            function character.jump(; function character.leap(; character.jump is in the bindings
            @field jumpSpeed?; @field leap?; Character: jumpSpeed is in the bindings
            @field octaves?; @field levels?; Noise: octaves is in the bindings
            @field minHeight?; @field floor?; Heightmap: minHeight is in the bindings
            @return vicinity.RayHit; @return vicinity.Vector; physics.raycast: RayHit is in the bindings
            @return vicinity.Added; @return vicinity.Captured; streaming.add: Added is in the bindings
            bounds vicinity.Square; bounds table; CellEvent.bounds: Square is in the bindings
            "memory"|"vfs"; "memory"|"disk"; Store: vfs is in the bindings
            |"deactivated"; |"asleep"; Kind: deactivated is in the bindings
            "client"|"server"; "client"|"host"; Side: server is in the bindings
            engine.side =; engine.role =; engine.side is in the bindings
            @field becameVisible?; @field shown?; Definition: becameVisible is in the bindings
            @field maxSlope?; @field slope?; ScatterOptions: maxSlope is in the bindings
            vicinity.Baked; vicinity.Cooked; Cooked is in the annotations, not the test's rows
            """)
    void aChangeToTheAnnotationsIsFound(String from, String to, String difference) throws IOException {
        assertThat(differences(CLASSES, Annotations.text().replace(from, to), reference))
                .anyMatch(line -> line.contains(difference));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            `streaming.detach(; `streaming.remove(; streaming.detach is in the annotations, not the reference
            { data, include }; { data }; streaming.save: include is in the annotations
            engine.step(n?, dt?); engine.step(n, dt?); n is optional in one place only
            streaming.open(path); streaming.open(); the reference has 0 arguments
            `wavelength`; wavelength; Noise: wavelength is in the annotations, not the reference
            character.move(direction?); character.move(direction); direction is optional in one place only
            `skipped`; skipped; Captured: skipped is in the annotations, not the reference
            `e.worldPosition`; worldPosition; Entity: worldPosition is in the annotations
            `angle`; `angle`, `softness`; softness is in the reference, not the annotations
            """)
    void aChangeToTheReferenceIsFound(String from, String to, String difference) throws IOException {
        assertThat(differences(CLASSES, Annotations.text(), reference.replace(from, to)))
                .anyMatch(line -> line.contains(difference));
    }

    @Test
    void anOptionTableThatNoClassDescribesIsFound() throws IOException {
        assertThat(differences(CLASSES.replace("StreamingOptions.SAVE", "-"), Annotations.text(), reference))
                .containsExactly("tables: StreamingOptions.SAVE is in the bindings, not the test's rows");
    }

    private static List<String> differences(String classes, String annotations, String reference) {
        List<ApiComparison.Row> rows = classes.lines()
                .map(line -> line.split(" +", 3))
                .map(row -> new ApiComparison.Row(row[0], row[1], row[2]))
                .toList();
        return ApiComparison.differences(rows, bound, new Annotations(annotations), reference, OTHER_WORDS);
    }
}
