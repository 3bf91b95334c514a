package dev.vicinity.internal.upload;

import com.jme3.renderer.Caps;
import com.jme3.renderer.opengl.GL;
import com.jme3.renderer.opengl.GLExt;
import com.jme3.renderer.opengl.GLFbo;
import com.jme3.texture.Image;
import java.nio.IntBuffer;

/**
 * Has the card make a flat texture's mipmaps as its rows arrive, by scaling each level down into the next. OpenGL's own call
 * makes them all at once, which can take longer than sending the whole texture.
 */
final class MipmapStrips {
    private static final int SCISSOR_BOX = 0x0C10;

    /** The filter reads this far past the rows that a row of the next level lies over. */
    private static final int SPARE_ROWS = 2;

    private final OpenGl card;
    private final Image image;

    /** How many rows each level has so far. */
    private final int[] rows;

    private boolean failed;

    MipmapStrips(OpenGl card, Image image, int levels) {
        this.card = card;
        this.image = image;
        this.rows = new int[levels];
        // Earlier versions leave it to the driver whether an sRGB image is scaled in linear light.
        failed = !card.renderer.getCaps().contains(Caps.OpenGL44)
                || image.getFormat().isCompressed();
    }

    /** False at the end if the card cannot draw into the image's format, and so has to make the mipmaps in its own way. */
    boolean isDone() {
        return !failed && rows[rows.length - 1] > 0;
    }

    /** Makes all that follows from so many rows of the first level. It leaves OpenGL's state as it was. */
    void follow(int rowsSent) {
        rows[0] = rowsSent;
        if (failed) {
            return;
        }
        int[] read = card.integers(GLFbo.GL_READ_FRAMEBUFFER_BINDING_EXT);
        int[] drawn = card.integers(GLFbo.GL_DRAW_FRAMEBUFFER_BINDING_EXT);
        int[] box = card.integers(SCISSOR_BOX);
        boolean clipped = card.gl.glIsEnabled(GL.GL_SCISSOR_TEST);
        boolean srgb = card.gl.glIsEnabled(GLExt.GL_FRAMEBUFFER_SRGB_EXT);
        IntBuffer names = card.numbers(2);
        card.fbo.glGenFramebuffersEXT(names);
        try {
            card.fbo.glBindFramebufferEXT(GLFbo.GL_READ_FRAMEBUFFER_EXT, names.get(0));
            card.fbo.glBindFramebufferEXT(GLFbo.GL_DRAW_FRAMEBUFFER_EXT, names.get(1));
            set(GL.GL_SCISSOR_TEST, true);
            set(GLExt.GL_FRAMEBUFFER_SRGB_EXT, true);
            for (int level = 1; level < rows.length && !failed; level++) {
                extend(level);
            }
        } finally {
            card.fbo.glBindFramebufferEXT(GLFbo.GL_READ_FRAMEBUFFER_EXT, read[0]);
            card.fbo.glBindFramebufferEXT(GLFbo.GL_DRAW_FRAMEBUFFER_EXT, drawn[0]);
            card.fbo.glDeleteFramebuffersEXT(names);
            card.gl.glScissor(box[0], box[1], box[2], box[3]);
            set(GL.GL_SCISSOR_TEST, clipped);
            set(GLExt.GL_FRAMEBUFFER_SRGB_EXT, srgb);
        }
    }

    /** The whole level is scaled and all but the new rows clipped, so that each texel is what one scaling would give. */
    private void extend(int level) {
        int above = level - 1;
        int due = rows[above] == height(above)
                ? height(level)
                : (int) ((long) (rows[above] - SPARE_ROWS) * height(level) / height(above));
        if (due <= rows[level]) {
            return;
        }
        failed = !attach(GLFbo.GL_READ_FRAMEBUFFER_EXT, above) || !attach(GLFbo.GL_DRAW_FRAMEBUFFER_EXT, level);
        if (!failed) {
            card.gl.glScissor(0, rows[level], width(level), due - rows[level]);
            card.fbo.glBlitFramebufferEXT(
                    0,
                    0,
                    width(above),
                    height(above),
                    0,
                    0,
                    width(level),
                    height(level),
                    GL.GL_COLOR_BUFFER_BIT,
                    GL.GL_LINEAR);
            rows[level] = due;
        }
    }

    private boolean attach(int target, int level) {
        card.fbo.glFramebufferTexture2DEXT(
                target, GLFbo.GL_COLOR_ATTACHMENT0_EXT, GL.GL_TEXTURE_2D, image.getId(), level);
        return card.fbo.glCheckFramebufferStatusEXT(target) == GLFbo.GL_FRAMEBUFFER_COMPLETE_EXT;
    }

    private void set(int capability, boolean on) {
        if (on) {
            card.gl.glEnable(capability);
        } else {
            card.gl.glDisable(capability);
        }
    }

    private int width(int level) {
        return Math.max(1, image.getWidth() >> level);
    }

    private int height(int level) {
        return Math.max(1, image.getHeight() >> level);
    }
}
