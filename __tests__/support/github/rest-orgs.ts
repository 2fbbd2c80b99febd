import { HttpError, type Routes } from './state.js'

export const ORG_ROUTES: Routes = {
  'GET /orgs/{org}/repos': (github, { params, page }) => {
    if (params.org !== 'acme') throw new HttpError(404, 'Not Found')
    return page(github.organisation).map(({ name, cloneUrl, archived = false, fork = false }) => ({
      name,
      full_name: `acme/${name}`,
      html_url: `${github.serverUrl}/acme/${name}`,
      clone_url: cloneUrl,
      archived,
      fork,
    }))
  },
}
