package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.option.Filing;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.option.Settings;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class InvariantsTest {
    private final Rig rig = new Rig();
    private Cell cell;

    @BeforeEach
    void standOneCell() {
        rig.streaming.add(List.of(Rig.rock("rock", 1, 1)), new Filing());
        rig.streaming.deriveProxies(new ProxyOptions());
        rig.source(0, 0);
        rig.streaming.flush();
        // Asking for its name gives the rock an entity, and the cell a group that can be mislaid.
        rig.world.entities().find("rock").name();
        cell = rig.world.kernel.manifest.layer("default").grid().get(new CellKey(0, 0));
    }

    @AfterEach
    void close() {
        rig.close();
    }

    @Test
    void aWrongTotalEndsTheNextStep() {
        rig.world.kernel.ledger.standing.add(0, 1, 0);
        assertThatThrownBy(rig.streaming::step).hasMessageContaining("the total of standing entities is 2");
    }

    @Test
    void soDoesAChangeThatWasNeverReviewed() {
        cell.beginChange();
        assertThatThrownBy(rig.streaming::step).hasMessageContaining("has been reviewed");
    }

    @Test
    void soDoesAGroupInTwoPlaces() {
        rig.world.kernel.ledger.land(cell.standing().nextToRelease());
        rig.streaming.configure(new Settings().loading(false));
        assertThatThrownBy(rig.streaming::step).hasMessageContaining("a group is listed once");
    }

    @Test
    void soDoesACellThatIsLeftBare() {
        Group group = cell.standing().nextToRelease();
        rig.streaming.configure(new Settings().loading(false));
        rig.world.kernel.ledger.release(group);
        rig.world.kernel.world.withdraw(group.root);
        assertThatThrownBy(rig.streaming::step).hasMessageContaining("was shown still is");
    }
}
