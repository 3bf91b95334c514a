package dev.vicinity.internal.stream.agenda;

import dev.vicinity.internal.art.Headroom;
import dev.vicinity.internal.clock.Journey;
import dev.vicinity.internal.clock.Journeys;
import dev.vicinity.internal.clock.Timers;
import dev.vicinity.internal.clock.WorldClock;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.store.Address;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.store.StoredGroup;
import dev.vicinity.internal.stream.cell.AwayGroups;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.config.Configuration;
import dev.vicinity.internal.stream.edit.GroupEditor;
import dev.vicinity.internal.stream.edit.GroupFinder;
import dev.vicinity.internal.stream.port.Phase;
import dev.vicinity.internal.stream.port.Step;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * Wakes the groups that are away when they are due, ends their journeys, and files a traveller in the wanted cell that it has
 * reached. While nothing is due, a step only compares a few times.
 */
public final class Agenda implements AwayGroups, Phase<Step> {
    /** The seconds after which a group is tried again if the store has failed. */
    private static final double RETRY = 1;

    /** The seconds after which a traveller is surely past a border that it has reached. */
    private static final double PAST_A_BORDER = 0.05;

    private final World world;
    private final Manifest manifest;
    private final WorldClock clock;
    private final Journeys journeys;
    private final Configuration configuration;
    private final GroupEditor editor;
    private final DueGroups due;
    private final PassersBy passersBy;
    private final BakedPlans baked;
    private final Errands errands;

    private boolean isInUse;

    /** Until that time a step has nothing to do here, unless the sources come near a journey. */
    private double quietUntil;

    /** The root of the group that is being visited, or 0, and its pause. */
    private long visiting;

    private Errands.Pause pause = new Errands.Pause(0, 0);

    public Agenda(
            World world,
            Archive archive,
            Manifest manifest,
            Configuration configuration,
            WorldClock clock,
            DoubleSupplier engineTime,
            Timers timers,
            Journeys journeys,
            GroupEditor editor,
            Whereabouts whereabouts) {
        this.world = world;
        this.manifest = manifest;
        this.clock = clock;
        this.journeys = journeys;
        this.configuration = configuration;
        this.editor = editor;
        due = new DueGroups(archive, manifest, clock, engineTime, journeys, whereabouts);
        passersBy = new PassersBy(
                archive,
                manifest,
                clock,
                engineTime,
                () -> world.relief,
                way -> due.add(Hint.at(clock.now(), way.root(), way.address())));
        baked = new BakedPlans(archive, manifest, journeys, engineTime);
        errands = new Errands(world, clock, timers, journeys);
    }

    @Override
    public boolean hasPlans(Group group) {
        return clock.isInUse()
                && !group.isInert()
                && (world.types.travellerIn(group.root.components()) != null
                        || group.root.anyInTree(entity -> entity.fields(Builtin.TIMERS) != null));
    }

    @Override
    public void wentAway(StoredGroup group) {
        Plan plan = Plan.of(group, journeys, manifest.torus());
        if (plan != null) {
            use();
            boolean isStuck = visiting == plan.root() && plan.due() <= pause.upTo();
            due.add(group, plan, isStuck ? pause.againAt() : dueOf(plan));
            forItsWay(plan, passersBy::add);
        }
    }

    @Override
    public void cameBack(Group group) {
        if (hasPlans(group)) {
            cancel(Plan.of(group, journeys, manifest.torus()));
        }
    }

    @Override
    public void dropped(StoredGroup group) {
        if (isInUse) {
            cancel(Plan.of(group, journeys, manifest.torus()));
        }
    }

    @Override
    public void written(long root) {
        if (isInUse) {
            due.outdate(root);
        }
    }

    @Override
    public void thinned(Address cell) {
        stir();
        due.thinned(cell);
    }

    @Override
    public void mounted(int shelf, List<CellKey> cells) {
        if (!cells.isEmpty()) {
            use();
            baked.add(shelf, cells);
        }
    }

    @Override
    public boolean hasWork() {
        return isInUse && (baked.hasWork() || passersBy.hasWork() || due.hasWork());
    }

    @Override
    public void run(Step step) {
        if (!isInUse || (clock.isBefore(quietUntil) && !(step.aimsChanged() && passersBy.heedSources()))) {
            return;
        }
        stir();
        baked.run(step, this::addBaked);
        passersBy.run(step);
        // The order of time is only known once all of the world file's are.
        if (!baked.hasWork()) {
            visitDue(step);
        }
        due.send();
        passersBy.send();
        if (baked.isDone()) {
            quietUntil = Math.min(due.quietUntil(), passersBy.quietUntil());
        }
    }

    private void addBaked(Plan plan) {
        if (!world.has(plan.root())) {
            due.add(Hint.at(dueOf(plan), plan.root(), plan.address()));
            forItsWay(plan, passersBy::add);
        }
    }

    /** It has as many entities as the budget allows, and half of the time, so that neither it nor the loads starve. */
    private void visitDue(Step step) {
        long entities = 0;
        for (DueGroups.Due next = due.first(step); next != null; next = due.first(step)) {
            int size = next.group.entry().ids().length;
            if ((entities > 0 && (entities + size > step.budget.limit() || step.budget.isHalfGone()))
                    || !(step.waits() || next.isReady())) {
                return;
            }
            entities += size;
            step.notePrepared(1);
            Headroom.check(0);
            due.pass(next);
            try {
                visit(next);
            } catch (StoreException | OutOfMemoryError e) {
                due.add(Hint.at(clock.after(RETRY), next.hint.root(), next.hint.address()));
            }
        }
    }

    private void visit(DueGroups.Due next) {
        Vector3d target = next.sighting == null ? null : next.sighting.place();
        manifest.packer.packIfDue();
        next.pages.forEach(page -> Archive.await(page).run());
        Layer layer = manifest.layerOn(next.hint.address().shelf());
        Cell cell = layer == null || world.has(next.hint.root())
                ? null
                : manifest.find(layer, next.hint.address().key());
        if (cell == null) {
            return;
        }
        if (configuration.rules().isOfOtherSide(cell.layer().name)
                || !manifest.authority().runsStoredGroups(cell.layer().name, cell)) {
            // The side or the owner may yet change, so the group is looked at again, ever more seldom.
            due.add(Hint.at(
                    clock.after(Math.max(RETRY, clock.now() - Math.min(next.plan.due(), atBorder(next.plan)))),
                    next.hint.root(),
                    next.hint.address()));
            return;
        }
        visiting = next.hint.root();
        pause = new Errands.Pause(next.hint.time(), clock.after(RETRY));
        try {
            editor.edit(new GroupFinder.Found(cell, next.group), root -> {
                // A hook that restores a save files another copy of this group, which is not stuck.
                visiting = 0;
                try {
                    pause = errands.run(root, next, target, manifest.torus());
                } finally {
                    visiting = root.id;
                }
            });
        } finally {
            visiting = 0;
        }
    }

    /** A traveller is visited at each border too, since the owner of the cells beyond must have it to land it. */
    private double dueOf(Plan plan) {
        double atBorder = atBorder(plan);
        return atBorder < plan.due()
                ? Math.min(plan.due(), Math.max(atBorder, clock.now()) + PAST_A_BORDER)
                : plan.due();
    }

    private double atBorder(Plan plan) {
        Journey journey = plan.journey();
        Layer layer = journey == null ? null : manifest.layerOn(plan.address().shelf());
        return journey == null || layer == null
                ? Double.POSITIVE_INFINITY
                : journey.since()
                        + manifest.authority()
                                .secondsUntilBorder(
                                        layer.name,
                                        plan.address().key(),
                                        journey.at(journey.since()),
                                        journey.velocity());
    }

    private void cancel(@Nullable Plan plan) {
        if (plan != null) {
            stir();
            due.remove(plan);
            forItsWay(plan, passersBy::remove);
        }
    }

    private void use() {
        isInUse = true;
        clock.use();
        stir();
    }

    private void stir() {
        quietUntil = Double.NEGATIVE_INFINITY;
    }

    private static void forItsWay(Plan plan, Consumer<Hint> action) {
        Journey journey = plan.journey();
        if (journey != null && journey.arrival() > journey.since()) {
            action.accept(Hint.along(journey, plan.root(), plan.address()));
        }
    }
}
