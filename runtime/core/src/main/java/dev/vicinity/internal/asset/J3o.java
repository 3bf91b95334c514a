package dev.vicinity.internal.asset;

import com.jme3.export.FormatVersion;
import com.jme3.math.FastMath;
import dev.vicinity.record.InputException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Checks the header of jME's binary format before jME reads it. Its own reader loops for hours on a file of another
 * kind, and reads a file that is cut off as if the lost parts had never been there.
 */
final class J3o {
    private static final String NATIVE_CLASS = "com.jme3.bullet.collision.shapes.infos.BoundingValueHierarchy";
    private static final String NATIVE_FIELD = "bvh";

    /** Minie calls native code with no vehicle as it reads one, which ends the process. */
    private static final String WHEEL = "com.jme3.bullet.objects.VehicleWheel";

    private J3o() {}

    /**
     * Returns the names of the classes whose objects the bytes hold. Minie would hand a stored hierarchy to native code unchecked, so
     * its names are spoilt in the bytes, and Minie builds it again.
     */
    static Set<String> check(byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        if (bytes.length < 2 * Integer.BYTES || in.getInt() != FormatVersion.SIGNATURE) {
            throw new InputException("it is not a j3o file");
        }
        Set<String> classes;
        try {
            classes = checkTables(in, in.getInt());
        } catch (BufferUnderflowException | IndexOutOfBoundsException | IllegalArgumentException e) {
            throw new InputException("it is cut off or damaged");
        }
        if (classes.contains(WHEEL)) {
            throw new InputException("it holds a VehicleWheel, which Minie cannot read: add the wheels in code");
        }
        return classes;
    }

    private static Set<String> checkTables(ByteBuffer in, int version) {
        int classCount = in.getInt();
        int aliasBytes = (int) FastMath.log(classCount, 256) + 1;
        Set<String> classes = new TreeSet<>();
        for (int i = 0; i < classCount; i++) {
            take(in, aliasBytes);
            take(in, version == 0 ? 0 : Byte.toUnsignedInt(in.get()) * Integer.BYTES);
            String type = name(in, NATIVE_CLASS);
            if (!type.equals(NATIVE_CLASS)) {
                classes.add(type);
            }
            for (int fields = in.getInt(); fields > 0; fields--) {
                take(in, 2);
                name(in, type.startsWith("com.jme3.bullet.") ? NATIVE_FIELD : null);
            }
        }
        ByteBuffer locations = take(in, (int) Math.min(2L * Integer.BYTES * in.getInt(), Integer.MAX_VALUE));
        take(in, 2 * Integer.BYTES);
        ByteBuffer objects = in.slice();
        while (locations.hasRemaining()) {
            take(locations, Integer.BYTES);
            objects.position(locations.getInt() + aliasBytes);
            take(objects, objects.getInt());
        }
        return classes;
    }

    private static String name(ByteBuffer in, @Nullable String toSpoil) {
        String name = StandardCharsets.UTF_8.decode(take(in, in.getInt())).toString();
        if (name.equals(toSpoil)) {
            in.put(in.position() - 1, (byte) '_');
        }
        return name;
    }

    private static ByteBuffer take(ByteBuffer in, int length) {
        ByteBuffer taken = in.slice(in.position(), length);
        in.position(in.position() + length);
        return taken;
    }
}
