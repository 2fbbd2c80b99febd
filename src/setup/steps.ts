export const CHECKOUT = 'actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2'
export const UPLOAD = 'actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1'
export const DOWNLOAD = 'actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1'

/**
 * The step that gets the CLI, and the command that then starts it. The bundle is committed, so a checkout of the
 * Action's repository is all that it needs: no package is published, and a private copy will do.
 */
export function cliFrom(action: string, token?: string): { getCli: string; cli: string } {
  const [place = '', ref = ''] = action.split('@')
  const [owner = '', name = '', ...folders] = place.split('/')
  const getCli = `      - name: Get the CLI
        uses: ${CHECKOUT}
        with:
          repository: ${owner}/${name}
          ref: '${ref}'${token === undefined ? '' : `\n          token: ${token}`}
          path: decay-radar
          persist-credentials: false`
  return { getCli, cli: `node ${['decay-radar', ...folders, 'dist/cli.js'].join('/')}` }
}
