package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.info.StopReason;
import dev.vicinity.option.Filing;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.joml.Vector3d;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever hooks do, each component hears start, activate, deactivate and stop in turn, on a handle that works. */
@Tag("slow")
class HookOrderTest {
    private static final List<String> TYPES = List.of("A", "B");
    private static final String ORDER = "(start (((activate|deactivate|update|save|hide|show) )*)stop )*";

    @Test
    void destroyingInDeactivateGivesOneStop() {
        try (Rig rig = new Rig()) {
            List<String> stops = new ArrayList<>();
            rig.entities.define(new ComponentType("Spark", Table.EMPTY)
                    .onDeactivate(self -> self.entity().destroy())
                    .onStop((self, reason) -> stops.add(self.entity().name() + " " + reason)));
            rig.streaming.add(List.of(EntityRecord.named("spark").withComponent("Spark", Table.EMPTY)));
            StreamingPoint source = rig.source(0, 0);
            rig.visit(source, 0, 0);
            rig.visit(source, 5000, 0);

            assertThat(stops).containsExactly("spark " + StopReason.DESTROYED);
            assertThat(rig.streaming.stats().groups()).isZero();
        }
    }

    @Test
    void holdsInSeededGames(@TempDir Path folder) {
        int first = Integer.getInteger("hooks.first", 0);
        for (int seed = first; seed < first + Integer.getInteger("hooks.seeds", 150); seed++) {
            try (Rig rig = new Rig()) {
                new Game(rig, seed, folder.resolve("slot.save")).play();
            } catch (RuntimeException | AssertionError e) {
                throw new AssertionError("seed " + seed, e);
            }
        }
    }

    /** What one component has heard. */
    private static final class Story {
        final Component component;
        final StringBuilder heard = new StringBuilder();
        boolean started;
        boolean active;
        boolean hidden;

        Story(Component component) {
            this.component = component;
        }
    }

    private static final class Game {
        private final Rig rig;
        private final Random random;
        private final Path slot;
        private final List<Story> stories = new ArrayList<>();
        private final List<Long> ids = new ArrayList<>();
        private int depth;
        private int meddlingsLeft;

        Game(Rig rig, int seed, Path slot) {
            this.rig = rig;
            this.random = new Random(seed * 7919L);
            this.slot = slot;
        }

        void play() {
            TYPES.forEach(this::define);
            rig.streaming.configure(new Settings().activateRadius(random.nextBoolean() ? 60 : 0));
            rig.entities.spawn(EntityRecord.named("eye").withComponent("Camera", Table.EMPTY));
            StreamingPoint source = rig.source(0, 0);
            for (int turn = 0; turn < 25; turn++) {
                meddlingsLeft = 6;
                ids.addAll(rig.streaming.add(List.of(tree().at(place(), 0, 5))).ids());
                int cell = random.nextInt(6);
                rig.streaming.setProxy(cell + ":0", List.of(tree().at(cell * 64, 0, 5), tree()));
                source.setPosition(new Vector3d(place(), 0, 0));
                rig.entities.findAll("eye").forEach(eye -> eye.setPosition(place(), 0, random.nextInt(-300, 300)));
                if (random.nextInt(3) == 0) {
                    meddle(any());
                }
                if (random.nextInt(60) == 0) {
                    rig.streaming.save(slot);
                }
                rig.world.step(0.1);
                check();
            }
        }

        private void check() {
            assertThat(rig.log).as(rig.messages().toString()).isEmpty();
            long running = 0;
            for (Entity entity : rig.entities.findAll("*")) {
                for (String type : TYPES) {
                    Component component = entity.component(type);
                    if (component != null) {
                        assertThat(component.local() instanceof Story story && story.started)
                                .as("%s stands, so it has started", component)
                                .isTrue();
                        running++;
                    }
                }
            }
            assertThat(stories.stream().filter(story -> story.started).count())
                    .as("what has gone was stopped")
                    .isEqualTo(running);
            stories.forEach(story ->
                    assertThat(story.heard + (story.started ? "stop " : "")).matches(ORDER));
            stories.removeIf(story -> !story.started);
        }

        private void define(String type) {
            rig.entities.define(new ComponentType(type, Table.EMPTY)
                    .onStart(self -> {
                        if (self.local() == null) {
                            self.setLocal(new Story(self));
                            stories.add((Story) self.local());
                        }
                        hear(self, "start", story -> story.started = turn(story.started, true));
                    })
                    .onActivate(self -> hear(self, "activate", story -> story.active = turn(story.active, true)))
                    .onDeactivate(self -> hear(self, "deactivate", story -> story.active = turn(story.active, false)))
                    .onBecameInvisible(self -> hear(self, "hide", story -> story.hidden = turn(story.hidden, true)))
                    .onBecameVisible(self -> hear(self, "show", story -> story.hidden = turn(story.hidden, false)))
                    .onUpdate((self, dt) -> hear(
                            self, "update", story -> assertThat(story.active).isTrue()))
                    .onSave(self -> hear(self, "save", story -> {}))
                    .onStop((self, reason) -> hear(self, "stop", story -> {
                        assertThat(story.active).as("deactivate comes first").isFalse();
                        story.started = turn(story.started, false);
                    })));
        }

        private static boolean turn(boolean from, boolean to) {
            assertThat(from).as("hooks take turns").isNotEqualTo(to);
            return to;
        }

        private void hear(Component self, String hook, Consumer<Story> change) {
            Story story = (Story) self.local();
            story.heard.append(hook).append(' ');
            change.accept(story);
            if (depth < 4 && random.nextInt(hook.equals("update") ? 20 : 4) == 0 && meddlingsLeft-- > 0) {
                meddle(near(story.component.entity()));
            }
        }

        private void meddle(Entity target) {
            depth++;
            try {
                act(target);
            } catch (InputException | IllegalStateException refused) {
                assertThat(refused.getMessage()).containsAnyOf("not standing", "cannot go under", "proxy");
            } finally {
                depth--;
            }
        }

        private void act(Entity target) {
            String type = TYPES.get(random.nextInt(TYPES.size()));
            switch (random.nextInt(14)) {
                case 0, 1 -> target.destroy();
                case 2 -> target.removeComponent(type);
                case 3, 4 -> target.addComponent(type, Table.EMPTY);
                case 5 -> target.setParent(null);
                case 6 -> target.setParent(any());
                case 7 -> any().setParent(target);
                case 8 -> rig.streaming.detach(List.of(target));
                case 9 -> rig.streaming.remove(target.id());
                case 10 -> rig.streaming.capture(List.of(target), new Filing());
                case 11 -> rig.entities.spawn(tree(), target, false);
                case 12 ->
                    rig.streaming.edit(stored(), far -> {
                        Entity top = random.nextBoolean() ? far : target;
                        (top.equals(far) ? target : far).setParent(top);
                    });
                default -> {
                    if (random.nextInt(4) == 0) {
                        rig.streaming.clear();
                    } else {
                        rig.streaming.edit(stored(), this::act);
                    }
                }
            }
        }

        /** Itself, its parent, a sibling, a child or any other. */
        private Entity near(Entity self) {
            Entity parent = self.parent() == null ? self : self.parent();
            List<Entity> choice = new ArrayList<>(List.of(self, self, parent, any()));
            choice.addAll(parent.children());
            return choice.get(random.nextInt(choice.size()));
        }

        private Entity any() {
            List<Entity> all = rig.entities.findAll("e");
            return all.isEmpty() ? stored() : all.get(random.nextInt(all.size()));
        }

        private Entity stored() {
            return rig.entities.byId(ids.get(random.nextInt(ids.size())));
        }

        private double place() {
            return random.nextInt(400);
        }

        private EntityRecord tree() {
            EntityRecord one =
                    EntityRecord.named("e").withComponent("A", Table.EMPTY).withComponent("B", Table.EMPTY);
            return one.withComponent("Cullable", Table.EMPTY).withChildren(List.of(one, one));
        }
    }
}
