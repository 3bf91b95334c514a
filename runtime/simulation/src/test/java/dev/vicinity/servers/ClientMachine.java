package dev.vicinity.servers;

import dev.vicinity.Entity;
import dev.vicinity.network.ClientOptions;
import java.util.function.Consumer;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** A player's process, from one join to its end. */
final class ClientMachine extends Machine {
    final double began;
    boolean isReady;

    /** Why its connection was lost; null until then. */
    String loss;

    ClientMachine(Rig rig, String name) {
        super(rig, name);
        began = rig.now();
        network.onReady(() -> isReady = true);
        network.onLost(reason -> {
            rig.log(name + " is lost: " + reason);
            loss = reason;
        });
    }

    void start(ServerMachine first, Consumer<Machine> level) {
        rig.log(name + " joins at " + first);
        network.join(new ClientOptions("127.0.0.1:" + first.port, name).transport(host));
        level.accept(this);
        network.start();
    }

    void leave() {
        rig.log(name + " leaves");
        network.stop();
        isDead = true;
        host.close();
    }

    Entity avatar() {
        return network.avatar();
    }

    /** One tick's step along the ground. Returns whether it is there. */
    boolean stepToward(Vector3dc target, double speed) {
        Vector3d at = avatar().position();
        double share = Math.min(1, speed * Rig.TICK / at.distance(target));
        avatar().setPosition(share == 1 ? target : at.lerp(target, share));
        return share == 1;
    }
}
