;;; reticle.el --- Debug shaders with Reticle, in dape or dap-mode  -*- lexical-binding: t -*-

;;; Commentary:

;; In a shader's buffer:
;;
;;   M-x dape RET reticle :pixel [80 45] RET
;;   M-x dap-debug RET Reticle RET

;;; Code:

(defvar reticle-program "reticle"
  "The reticle program: a name on `exec-path', or a path.")

(defvar dape-configs)
(declare-function dap-register-debug-provider "dap-mode")
(declare-function dap-register-debug-template "dap-mode")

(with-eval-after-load 'dape
  (add-to-list 'dape-configs
               '(reticle modes (glsl-mode glsl-ts-mode hlsl-mode)
                         command reticle-program
                         command-args ("dap")
                         :type "reticle"
                         :request "launch"
                         :program buffer-file-name)))

(defun reticle--complete-launch (configuration)
  "Add the adapter and the current file to a dap-mode CONFIGURATION."
  (append configuration
          (list :dap-server-path (list reticle-program "dap"))
          (unless (plist-get configuration :program)
            (list :program (buffer-file-name)))))

(with-eval-after-load 'dap-mode
  (dap-register-debug-provider "reticle" #'reticle--complete-launch)
  (dap-register-debug-template "Reticle" (list :type "reticle" :request "launch" :name "Reticle")))

(provide 'reticle)
;;; reticle.el ends here
