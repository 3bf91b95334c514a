package dev.vicinity.editor.internal;

import dev.vicinity.editor.internal.command.Arranging;
import dev.vicinity.editor.internal.command.Motion;
import dev.vicinity.editor.internal.command.Properties;
import java.io.IOException;
import java.nio.file.Path;
import org.joml.Vector3d;

/** An editor in a process of its own, which does some work on a project, says so, and waits to be killed. */
final class Victim {
    static final int WAY = 64;

    private Victim() {}

    public static void main(String[] arguments) throws IOException {
        Sitting sitting = new Sitting(new Project(Path.of(arguments[0])));
        if (arguments[1].equals("resize")) {
            sitting.editor.setCellSize(32);
        } else if (arguments[1].equals("fill")) {
            boolean fitted =
                    sitting.editor.run(new Properties.SetAttribute(sitting.ids(), "note", "x".repeat(100_000)));
            System.out.println(fitted + " " + sitting.lastMessage());
        }
        if (!arguments[1].equals("resize")) {
            sitting.run(new Arranging.Rearrange(sitting.ids(), new Motion.Move(new Vector3d(WAY, 0, 0), false)));
        }
        if (arguments[1].equals("save")) {
            sitting.save();
        }
        System.out.println("done");
        System.in.read();
    }
}
