package dev.vicinity.ground.internal.body;

import com.jme3.bullet.objects.PhysicsRigidBody;
import com.jme3.math.Vector3f;

/** Does for a meeting that Bullet has missed what it does for a contact. */
final class Impacts {
    private Impacts() {}

    /** Gives both the impulse after which a point of the body comes no nearer to the other. Nothing bounces. */
    static void stop(
            PhysicsRigidBody body, PhysicsRigidBody other, Vector3f point, Vector3f normal, boolean isOtherHeld) {
        boolean yields = other.isDynamic() && !isOtherHeld;
        Vector3f closing = velocityAt(body, point);
        float mobility = mobility(body, point, normal);
        if (yields) {
            closing.subtractLocal(velocityAt(other, point));
            mobility += mobility(other, point, normal);
        }
        Vector3f impulse = normal.mult(Math.max(0, -closing.dot(normal)) / mobility);
        if (Vector3f.isValidVector(impulse)) {
            body.applyImpulse(impulse, armTo(body, point));
            if (yields) {
                other.applyImpulse(impulse.negate(), armTo(other, point));
            }
        }
    }

    /** Of a dynamic body's point that is at a place in the scene. */
    static Vector3f velocityAt(PhysicsRigidBody rigid, Vector3f point) {
        return rigid.getAngularVelocity(null).cross(armTo(rigid, point)).addLocal(rigid.getLinearVelocity(null));
    }

    /** The speed that a point gains along a normal from a unit of impulse there. */
    private static float mobility(PhysicsRigidBody rigid, Vector3f point, Vector3f normal) {
        Vector3f lever = armTo(rigid, point).cross(normal);
        return 1 / rigid.getMass()
                + rigid.getAngularFactor(null).x
                        * lever.dot(rigid.getInverseInertiaWorld(null).mult(lever));
    }

    private static Vector3f armTo(PhysicsRigidBody rigid, Vector3f point) {
        return point.subtract(rigid.getPhysicsLocation(null));
    }
}
