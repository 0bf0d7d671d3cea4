;;; dap-mode-test.el --- editors/emacs/reticle.el in Emacs itself  -*- lexical-binding: t -*-

(require 'ert)
(require 'dap-mode)

(defun reticle-test-stop-after (action)
  "Call ACTION, wait for the next stop, and return its line."
  (let* (line
         (dap-stack-frame-changed-hook
          (list (lambda (session)
                  (when-let ((frame (dap--debug-session-active-frame session)))
                    (setq line (gethash "line" frame)))))))
    (funcall action)
    (with-timeout (120 (ert-fail "It did not stop"))
      (while (not line) (accept-process-output nil 0.05)))
    line))

(ert-deftest reticle-stops-steps-and-breaks ()
  (let* ((folder (make-temp-file "reticle" t))
         (reticle-program (getenv "RETICLE"))
         (dap-auto-configure-features nil)
         (dap-breakpoints-file (expand-file-name "breakpoints" folder))
         (shader (expand-file-name "a.comp" folder)))
    (with-temp-file shader
      (insert "#version 450\nvoid main() {\n int a = 1;\n a += 2;\n a *= 3;\n a -= 4;\n}\n"))
    (find-file shader)
    (forward-line 5)
    (dap-breakpoint-add)
    (unwind-protect
        (progn
          (should (= 3 (reticle-test-stop-after
                        (lambda () (dap-debug (cdr (assoc "Reticle" dap-debug-template-configurations)))))))
          (should (= 4 (reticle-test-stop-after (lambda () (call-interactively #'dap-next)))))
          (should (= 6 (reticle-test-stop-after (lambda () (call-interactively #'dap-continue))))))
      (delete-directory folder t))))
