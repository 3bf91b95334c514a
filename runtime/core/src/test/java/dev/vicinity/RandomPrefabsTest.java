package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded prefabs, copies and edits, through exports. {@code -Dprefabs.seeds=COUNT} plays more. */
class RandomPrefabsTest {
    private static final List<String> PLAIN_NAMES = List.of("door", "leg", "leg", "", "lamp", "roof");
    private static final List<String> ODD_NAMES = List.of("a", "a", "a/b", "b", "a[1]", "", "[1]");

    /** A part of the prefab, known to the test by its tag. */
    private record Part(int tag, String name, List<Part> children) {
        String json(int edition) {
            return ("{'name': '%s', %s'position': [%d, 0, 0], 'attributes': {'tag': %d, 'edition': %d, 'mine': 0%s},"
                            + " 'components': {'Model': {'model': '%s'}}, 'children': [%s]}")
                    .formatted(
                            name,
                            tag % 4 == 0 ? "'key': 'k" + tag + "', " : "",
                            tag,
                            tag,
                            edition,
                            tag % 3 == 0 ? ", 'top': {'ref': 'k0'}" : "",
                            Rig.ROCK,
                            children.stream().map(each -> each.json(edition)).collect(Collectors.joining(",")));
        }
    }

    private Random random;
    private List<String> names;
    private int tags;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("prefabs.seeds", 8));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void anExportOfEditedCopiesBakesToTheSameWorld(int seed, @TempDir Path folder) throws IOException {
        random = new Random(seed);
        names = seed % 2 == 0 ? PLAIN_NAMES : ODD_NAMES;
        PrefabFolder project = new PrefabFolder(folder);
        Part root = part(0);
        bakeCopies(project, root);
        for (int round = 0; round < 2; round++) {
            String hash;
            try (Rig rig = project.open("a.world")) {
                IntStream.range(0, 15).forEach(unused -> edit(rig));
                hash = rig.streaming.bake(project.path("b.world")).contentHash();
            }
            assertThat(project.export("b.world", "map")).contains("'prefab':");
            assertThat(project.bake("map", "a.world").contentHash()).isEqualTo(hash);
            change(root);
            project.write("p.prefab.json", root.json(round + 1));
            project.bake("map", "a.world");
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void partsKeepTheirIdsAndOverridesAsThePrefabChanges(int seed, @TempDir Path folder) throws IOException {
        random = new Random(seed);
        names = PLAIN_NAMES;
        PrefabFolder project = new PrefabFolder(folder);
        Part root = part(0);
        bakeCopies(project, root);
        Map<String, Long> ids = new HashMap<>();
        Set<Long> overridden = new HashSet<>();
        for (int edition = 0; edition < 3; edition++) {
            try (Rig rig = project.open("a.world")) {
                for (Entity each : rig.entities.findAll("*")) {
                    String part = rootOf(each).position().z + " " + each.attribute("tag");
                    boolean isNew = ids.putIfAbsent(part, each.id()) == null;
                    assertThat(each.id()).as(part).isEqualTo(ids.get(part));
                    assertThat(each.attribute("edition")).isEqualTo((double) edition);
                    assertThat(each.attribute("top"))
                            .isIn(null, new EntityRef(rootOf(each).id()));
                    if (!isNew) {
                        assertThat(each.attribute("mine")).isEqualTo(overridden.contains(each.id()) ? 1.0 : 0.0);
                    }
                    if (random.nextInt(4) == 0 || each.attribute("mine").equals(1.0)) {
                        each.setAttribute("mine", 1);
                        overridden.add(each.id());
                    }
                }
                rig.streaming.bake(project.path("b.world"));
            }
            project.export("b.world", "map");
            change(root);
            project.write("p.prefab.json", root.json(edition + 1));
            project.bake("map", "a.world");
        }
    }

    private void bakeCopies(PrefabFolder project, Part root) throws IOException {
        project.write("p.prefab.json", root.json(0));
        project.write(
                "a.jsonl",
                IntStream.range(0, 5)
                        .mapToObj(i -> "{'prefab': 'p.prefab.json', 'position': [0, 0, " + 40 * i + "]}\n")
                        .collect(Collectors.joining()));
        project.bake("a.jsonl", "a.world");
    }

    private Part part(int depth) {
        Part part = new Part(tags++, names.get(random.nextInt(names.size())), new ArrayList<>());
        for (int left = depth == 0 ? 5 : depth == 1 ? random.nextInt(4) : 0; left > 0; left--) {
            part.children.add(part(depth + 1));
        }
        return part;
    }

    private void change(Part part) {
        part.children.removeIf(child -> random.nextInt(6) == 0);
        part.children.forEach(this::change);
        if (random.nextInt(3) == 0) {
            part.children.add(part(2));
        }
        Collections.shuffle(part.children, random);
    }

    private static Entity rootOf(Entity entity) {
        return entity.parent() == null ? entity : rootOf(entity.parent());
    }

    private void edit(Rig rig) {
        List<Entity> all = rig.entities.findAll("*");
        Entity one = all.get(random.nextInt(all.size()));
        Entity other = all.get(random.nextInt(all.size()));
        switch (random.nextInt(11)) {
            case 0 -> one.setName(names.get(random.nextInt(names.size())));
            case 1 -> one.setAttribute("mine", random.nextBoolean() ? null : other);
            case 2 -> one.setPosition(random.nextDouble(), 1, 0);
            case 3 -> one.setRotation(Transform.eulerDegrees(0, random.nextInt(360), 0));
            case 4 -> one.removeComponent("Model");
            case 5 -> one.addComponent("Light", Table.of("radius", 1 + random.nextInt(5)));
            case 6 -> rig.entities.spawn(EntityRecord.named(other.name()), one, false);
            case 7 -> rig.entities.spawn(rig.entities.prefab("p.prefab.json"), one, false);
            case 8 -> one.setScale(new Vector3d(1 + random.nextInt(2)));
            case 9 -> {
                if (one.parent() != null && one.key() == null && one.children().isEmpty() && !one.equals(other)) {
                    one.setParent(other);
                }
            }
            default -> {
                if (one.parent() != null) {
                    one.destroy();
                }
            }
        }
    }
}
