/* The calls that OpenGL 3.3, OpenGL ES 3.0 and WebGL 2 share, found through SDL so that nothing links to a GL
 * library. To use another, add it to both lists. */
#ifndef WU_RENDER_GL_H
#define WU_RENDER_GL_H

#include <windup/log.h>

#define GL_GLEXT_PROTOTYPES
#if defined(_WIN32) && !defined(APIENTRY)
#define APIENTRY __stdcall /* Or SDL would include all of windows.h for it. */
#endif
#include <SDL_opengl.h>

/* clang-format off */
#define WU_GL_CALLS(X) \
    X(ActiveTexture) X(AttachShader) X(BindBuffer) X(BindBufferBase) X(BindFramebuffer) X(BindRenderbuffer) \
    X(BindTexture) X(BindVertexArray) X(BlendFunc) X(BlendFuncSeparate) X(BlitFramebuffer) X(BufferData) \
    X(CheckFramebufferStatus) X(Clear) X(ClearColor) X(ColorMask) X(CompileShader) X(CreateProgram) \
    X(CreateShader) X(CullFace) X(DeleteBuffers) X(DeleteFramebuffers) X(DeleteProgram) \
    X(DeleteRenderbuffers) X(DeleteShader) X(DeleteTextures) X(DeleteVertexArrays) X(DepthFunc) X(DepthMask) \
    X(Disable) X(DrawBuffers) X(DrawElements) X(DrawElementsInstanced) X(Enable) X(EnableVertexAttribArray) \
    X(Finish) X(Flush) X(FramebufferRenderbuffer) X(FramebufferTexture2D) X(FramebufferTextureLayer) \
    X(GenBuffers) X(GenFramebuffers) X(GenRenderbuffers) X(GenTextures) X(GenVertexArrays) X(GenerateMipmap) \
    X(GetError) X(GetIntegerv) X(GetProgramInfoLog) X(GetProgramiv) X(GetShaderInfoLog) X(GetShaderiv) \
    X(GetString) X(GetUniformBlockIndex) X(GetUniformLocation) X(LinkProgram) X(ReadBuffer) X(ReadPixels) \
    X(RenderbufferStorage) X(RenderbufferStorageMultisample) X(Scissor) X(ShaderSource) X(TexImage2D) \
    X(TexImage3D) X(TexParameteri) X(TexSubImage2D) X(Uniform1i) X(Uniform4f) X(UniformBlockBinding) X(UseProgram) \
    X(VertexAttribDivisor) X(VertexAttribPointer) X(Viewport)
/* clang-format on */

#define WU_GL_MEMBER(name) __typeof__(gl##name) *name;
typedef struct WuGl {
    WU_GL_CALLS(WU_GL_MEMBER)
    bool is_es;
} WuGl;
extern WuGl wu_gl;

/* Fills in wu_gl for the context that is current. False, with the problem, if the driver lacks a call. */
bool wu_gl_load(WuProblem *problem);

#define glActiveTexture wu_gl.ActiveTexture
#define glAttachShader wu_gl.AttachShader
#define glBindBuffer wu_gl.BindBuffer
#define glBindBufferBase wu_gl.BindBufferBase
#define glBindFramebuffer wu_gl.BindFramebuffer
#define glBindRenderbuffer wu_gl.BindRenderbuffer
#define glBindTexture wu_gl.BindTexture
#define glBindVertexArray wu_gl.BindVertexArray
#define glBlendFunc wu_gl.BlendFunc
#define glBlendFuncSeparate wu_gl.BlendFuncSeparate
#define glBlitFramebuffer wu_gl.BlitFramebuffer
#define glBufferData wu_gl.BufferData
#define glCheckFramebufferStatus wu_gl.CheckFramebufferStatus
#define glClear wu_gl.Clear
#define glClearColor wu_gl.ClearColor
#define glColorMask wu_gl.ColorMask
#define glCompileShader wu_gl.CompileShader
#define glCreateProgram wu_gl.CreateProgram
#define glCreateShader wu_gl.CreateShader
#define glCullFace wu_gl.CullFace
#define glDeleteBuffers wu_gl.DeleteBuffers
#define glDeleteFramebuffers wu_gl.DeleteFramebuffers
#define glDeleteProgram wu_gl.DeleteProgram
#define glDeleteRenderbuffers wu_gl.DeleteRenderbuffers
#define glDeleteShader wu_gl.DeleteShader
#define glDeleteTextures wu_gl.DeleteTextures
#define glDeleteVertexArrays wu_gl.DeleteVertexArrays
#define glDepthFunc wu_gl.DepthFunc
#define glDepthMask wu_gl.DepthMask
#define glDisable wu_gl.Disable
#define glDrawBuffers wu_gl.DrawBuffers
#define glDrawElements wu_gl.DrawElements
#define glDrawElementsInstanced wu_gl.DrawElementsInstanced
#define glEnable wu_gl.Enable
#define glEnableVertexAttribArray wu_gl.EnableVertexAttribArray
#define glFinish wu_gl.Finish
#define glFlush wu_gl.Flush
#define glFramebufferRenderbuffer wu_gl.FramebufferRenderbuffer
#define glFramebufferTexture2D wu_gl.FramebufferTexture2D
#define glFramebufferTextureLayer wu_gl.FramebufferTextureLayer
#define glGenBuffers wu_gl.GenBuffers
#define glGenFramebuffers wu_gl.GenFramebuffers
#define glGenRenderbuffers wu_gl.GenRenderbuffers
#define glGenTextures wu_gl.GenTextures
#define glGenVertexArrays wu_gl.GenVertexArrays
#define glGenerateMipmap wu_gl.GenerateMipmap
#define glGetError wu_gl.GetError
#define glGetIntegerv wu_gl.GetIntegerv
#define glGetProgramInfoLog wu_gl.GetProgramInfoLog
#define glGetProgramiv wu_gl.GetProgramiv
#define glGetShaderInfoLog wu_gl.GetShaderInfoLog
#define glGetShaderiv wu_gl.GetShaderiv
#define glGetString wu_gl.GetString
#define glGetUniformBlockIndex wu_gl.GetUniformBlockIndex
#define glGetUniformLocation wu_gl.GetUniformLocation
#define glLinkProgram wu_gl.LinkProgram
#define glReadBuffer wu_gl.ReadBuffer
#define glReadPixels wu_gl.ReadPixels
#define glRenderbufferStorage wu_gl.RenderbufferStorage
#define glRenderbufferStorageMultisample wu_gl.RenderbufferStorageMultisample
#define glScissor wu_gl.Scissor
#define glShaderSource wu_gl.ShaderSource
#define glTexImage2D wu_gl.TexImage2D
#define glTexImage3D wu_gl.TexImage3D
#define glTexParameteri wu_gl.TexParameteri
#define glTexSubImage2D wu_gl.TexSubImage2D
#define glUniform1i wu_gl.Uniform1i
#define glUniform4f wu_gl.Uniform4f
#define glUniformBlockBinding wu_gl.UniformBlockBinding
#define glUseProgram wu_gl.UseProgram
#define glVertexAttribDivisor wu_gl.VertexAttribDivisor
#define glVertexAttribPointer wu_gl.VertexAttribPointer
#define glViewport wu_gl.Viewport

#endif
